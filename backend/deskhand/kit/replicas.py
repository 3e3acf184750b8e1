"""The servers that share a database, as one of them sees the others."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Exists,
    Integer,
    String,
    Table,
    column,
    exists,
    func,
    inspect,
    select,
    table,
)

from deskhand.kit.database import Database, count_up_to, metadata

DOUBT = "doubt"
"""The topic that is heard whenever a signal may have been lost, or a replica has gone."""

replicas = Table(
    "replicas",
    metadata,
    Column("id", String, primary_key=True),
    Column("joined_at", Double, nullable=False),
    Column("beats", Integer, nullable=False),
)
_SESSION = table("pg_stat_activity", column("datname"), column("application_name")).c


class Replicas:
    """This kind is alone, and so has nothing to do."""

    id: str | None = None
    timeout = math.inf
    """Seconds of silence after which a replica is taken for dead."""

    def __init__(self) -> None:
        self._hearers: defaultdict[str, list[Callable[..., object]]] = defaultdict(list)

    @property
    def leads(self) -> bool:
        """One replica at a time does the work that should be done once."""
        return True

    async def as_leader(self, step: Callable[[], Awaitable[bool | None]]) -> None:
        """Takes steps for as long as this replica leads, and each tells that there is more."""
        while self.leads and await step():
            pass

    def tell(self, topic: str, *words: str | int) -> None:
        """A signal to the others, from any thread. It only says where in the database to look."""

    def on(self, topic: str, hear: Callable[..., object]) -> None:
        """`hear` is given the signal's words, on the event loop."""
        self._hearers[topic].append(hear)

    async def join(self) -> None:
        pass

    async def leave(self) -> None:
        pass

    def _hear(self, topic: str, *words: Any) -> None:
        for hear in self._hearers[topic]:
            hear(*words)


def are_several(db: Connection) -> bool:
    return count_up_to(db, select(replicas.c.id), 2) > 1


def is_connected(replica: Column[str]) -> Exists:
    """On PostgreSQL, where a replica ends the name of each connection with its id."""
    here = _SESSION.datname == func.current_database()
    return exists().where(here, _SESSION.application_name.endswith(replica))


def any_is_connected(db: Connection) -> bool:
    connected = select(replicas.c.id).where(is_connected(replicas.c.id))
    return inspect(db).has_table(replicas.name) and count_up_to(db, connected, 1) > 0


def replicas_of(database: Database, timeout: float) -> Replicas:
    if not database.is_postgres:
        return Replicas()
    from deskhand.kit.postgres.peers import Peers

    return Peers(database, timeout)
