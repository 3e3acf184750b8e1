"""Each measure that is taken of Deskhand and its peers alike."""

import ssl
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.paced.model import TOKEN_SECONDS, PacedModel, serve_paced_model
from benchmarks.paced.report import Row, wave_row
from benchmarks.paced.servers import Launcher, Server, deskhand_server
from benchmarks.paced.shop import questions
from benchmarks.paced.sustained import Search
from benchmarks.paced.wave import Waves, interleave, warm_up
from benchmarks.peers.environments import PEERS, RELAY, STOCK
from tests.support import certificates, postgres

RIVALS = [peer.name for peer in PEERS]
CPU = "CPU per run at {} streams, ms"
FIRST_WORD = "First word, with 400 ms to the first token, ms"
SUSTAINED = "Streams sustained"

# The tests' support has no type annotations.
_certificates: Any = certificates
_postgres: Any = postgres
_FEW, _USUAL, _MANY = 10, 50, 100
_SLOW_START_SECONDS = 0.4
_STARTS_A_ROUND = 3


@dataclass(frozen=True)
class Race:
    model: PacedModel
    scratch: Path
    rounds: int
    sustained_seconds: float
    unasked: Iterator[str] = field(default_factory=questions)
    variables: Mapping[str, str] = field(default_factory=dict)

    async def cpu(self) -> list[Row]:
        async with self._warm() as servers:
            waves = {n: await self._waves(servers, n) for n in (_FEW, _USUAL, _MANY)}
            own_call = await self._waves(servers, _USUAL, insists_on_own_call=True)
        lags = {
            "Token lag p50 at 50 streams, ms": "lag_p50_ms",
            "Token lag p99 at 50 streams, ms": "lag_p99_ms",
            "The same, once checkable, ms": "lag_once_checkable_p99_ms",
        }
        return [
            *(wave_row(CPU.format(n), "cpu_ms", each, RIVALS, 0.5) for n, each in waves.items()),
            wave_row("CPU at 50, if the model adds a call, ms", "cpu_ms", own_call, RIVALS, 0.5),
            *(wave_row(label, lag, waves[_USUAL], RIVALS) for label, lag in lags.items()),
        ]

    async def over_tls(self) -> list[Row]:
        """As a hosted model is reached."""
        certificate, key = _certificates.write_certificate(self.scratch)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        async with serve_paced_model(context) as model:
            race = replace(self, model=model, variables={"SSL_CERT_FILE": str(certificate)})
            async with race._warm() as servers:
                waves = await race._waves(servers, _USUAL)
        return [wave_row("CPU at 50, with the model behind TLS, ms", "cpu_ms", waves, RIVALS, 0.5)]

    async def first_word(self) -> list[Row]:
        async with self._warm() as servers:
            slow = partial(self._waves, servers, _FEW, _SLOW_START_SECONDS)
            waves, own_call = await slow(), await slow(insists_on_own_call=True)
        return [
            wave_row(FIRST_WORD, "first_word_ms", waves, RIVALS, 0.5),
            wave_row("The same, if the model adds a call, ms", "first_word_ms", own_call, RIVALS),
            wave_row("Model calls per answer", "model_calls", waves, RIVALS, 0.5),
        ]

    async def sustained(self) -> list[Row]:
        """Without the relay, which the shoppers and the model could not keep up with."""
        names = "Deskhand", *RIVALS
        launchers = zip(names, self._launchers, strict=False)
        streams = {name: [await self._most_borne(launch)] for name, launch in launchers}
        with _postgres.running_postgres() as database:
            race = replace(self, variables={"DESKHAND_DATABASE_URL": database.new_database()})
            on_postgres = streams | {"Deskhand": [await self._most_borne(race._launchers[0])]}
        return [
            Row(SUSTAINED, streams, RIVALS, 2, more_is_better=True),
            Row("The same, on PostgreSQL", on_postgres, RIVALS, more_is_better=True),
        ]

    async def start(self) -> list[Row]:
        """The first start builds Deskhand's index and fills the caches, and is left out."""
        waits: dict[str, list[float]] = {}
        megabytes: dict[str, list[float]] = {}
        for launch in self._launchers * (1 + _STARTS_A_ROUND * self.rounds):
            async with launch() as server:
                waits.setdefault(server.name, []).append(1000 * server.start_seconds)
                megabytes.setdefault(server.name, []).append(server.process.memory_info().rss / 1e6)
        rows = [
            Row("Warm start, ms (ratio to pydantic-ai)", waits, [STOCK.name], 2),
            Row("Memory when ready, MB", megabytes, RIVALS),
        ]
        return [replace(row, rounds={k: v[1:] for k, v in row.rounds.items()}) for row in rows]

    @property
    def _launchers(self) -> list[Launcher]:
        url, scratch, variables = self.model.base_url, self.scratch, self.variables
        peers = (partial(peer.server, url, scratch, **variables) for peer in (*PEERS, RELAY))
        return [partial(deskhand_server, url, scratch, "Deskhand", **variables), *peers]

    async def _most_borne(self, launch: Launcher) -> float:
        search = Search(launch, self.model, self.unasked)
        return (await search.most_borne(self.sustained_seconds)).streams

    @asynccontextmanager
    async def _warm(self) -> AsyncIterator[list[Server]]:
        async with AsyncExitStack() as stack:
            servers = [await stack.enter_async_context(launch()) for launch in self._launchers]
            await warm_up(servers, self.model, self.unasked)
            yield servers

    async def _waves(
        self,
        servers: list[Server],
        streams: int,
        first_token_seconds: float = TOKEN_SECONDS,
        *,
        insists_on_own_call: bool = False,
    ) -> Waves:
        model = self.model
        model.first_token_seconds = first_token_seconds
        model.insists_on_own_call = insists_on_own_call
        waves = await interleave(servers, model, self.unasked, streams, self.rounds)
        model.first_token_seconds, model.insists_on_own_call = TOKEN_SECONDS, False
        return waves
