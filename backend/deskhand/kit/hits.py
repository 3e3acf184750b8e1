"""Counts of what has lately happened, kept in the database for every replica to see."""

import hmac
import math
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Integer, String, Table, bindparam, select

from deskhand.kit.constants import first_value
from deskhand.kit.database import metadata
from deskhand.kit.rates import Rate

# Hits that lapse in the same step share a row, so a high limit costs no more than a low one.
_STEPS_IN_A_WINDOW = 60

hits = Table(
    "hits",
    metadata,
    Column("key", String, primary_key=True),
    Column("lapses_at", Integer, primary_key=True, autoincrement=False),
    Column("times", Integer, nullable=False),
)
_HIT = hits.c
_OF_KEY = _HIT.key == bindparam("digest")
_LIVE = (
    select(_HIT.lapses_at, _HIT.times)
    .where(_OF_KEY, _HIT.lapses_at > bindparam("now"))
    .order_by(_HIT.lapses_at.desc())
)
_ONE_MORE = (
    hits.update().where(_OF_KEY, _HIT.lapses_at == bindparam("step")).values(times=_HIT.times + 1)
)


@dataclass(frozen=True)
class StoredCounts:
    """Within one transaction."""

    db: Connection
    salt: str

    def wait(self, rate: Rate, key: str) -> int:
        return _wait(rate, self._live(self._digest(key)))

    def take(self, rate: Rate, key: str) -> int:
        digest, window = self._digest(key), rate.seconds
        live = self._live(digest)
        if wait := _wait(rate, live):
            return wait
        step = math.ceil(window / _STEPS_IN_A_WINDOW)
        lapses_at = math.ceil((time.time() + window) / step) * step
        if lapses_at in live:
            self.db.execute(_ONE_MORE, {"digest": digest, "step": lapses_at})
        else:
            self.db.execute(hits.insert(), {"key": digest, "lapses_at": lapses_at, "times": 1})
        return 0

    def forget(self, rate: Rate, key: str) -> None:
        self.db.execute(hits.delete().where(_OF_KEY), {"digest": self._digest(key)})

    def _live(self, digest: str) -> dict[int, int]:
        rows = self.db.execute(_LIVE, {"digest": digest, "now": int(time.time())})
        return {row.lapses_at: row.times for row in rows}

    def _digest(self, key: str) -> str:
        """A key may hold an email or a network address."""
        plain = key.encode(errors="surrogatepass")
        return hmac.digest(self.salt.encode(), plain, "sha256")[:16].hex()


def _wait(rate: Rate, newest_first: dict[int, int]) -> int:
    total = 0
    for lapses_at, times in newest_first.items():
        total += times
        if total >= rate.most:
            return max(1, math.ceil(lapses_at - time.time()))
    return 0


def salt_of(db: Connection) -> str:
    return first_value(db, "hits_salt", secrets.token_hex(32))


def sweep_hits(db: Connection) -> None:
    db.execute(hits.delete().where(_HIT.lapses_at <= int(time.time())))
