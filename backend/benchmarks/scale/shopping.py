"""A server's shoppers: what they ask, and what their turns cost it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import mean
from typing import NamedTuple

import aiohttp

from benchmarks.scale.client import Client, Turn
from benchmarks.wide.server import Served
from benchmarks.wide.table import expect
from benchmarks.wide.text import Writer
from deskhand.conversations.transcript import Json
from tests.support.model_server import ModelServer

_ANSWER = (
    "Thank you for asking. I have looked this up, and what I found is shown below. "
    "Think first about how often you will use it, and where you will keep it. "
    "Tell me a little more about your plans and I can help you narrow things down."
)


class Cost(NamedTuple):
    """Of a turn, in milliseconds."""

    cpu: float
    wait: float


def questions(seed: int, count: int) -> list[str]:
    writer = Writer(seed)
    kinds = cycle([writer.product_question, writer.policy_question])
    return [ask() for ask in islice(kinds, count)]


@dataclass(frozen=True)
class Shop:
    served: Served
    http: aiohttp.ClientSession
    model: ModelServer | None

    def new_client(self) -> Client:
        return Client(self.http, self.served.as_shopper())

    async def ask(self, client: Client, question: str, history: Sequence[Json] = ()) -> Turn:
        if self.model:
            self.model.reset({"text": _ANSWER})
        turn = await client.ask(question, history)
        expect(turn.text == _ANSWER if self.model and self.model.requests else turn.text, turn)
        return turn

    async def cost(
        self, clients: Sequence[Client], asked: Sequence[str], history: Sequence[Json] = ()
    ) -> Cost:
        """One turn of each client, with the filing, reviewing and counting that it leaves."""
        before = self.served.cpu_seconds()
        turns = [await self.ask(*pair, history) for pair in zip(clients, asked, strict=True)]
        self.catch_up()
        cpu = (self.served.cpu_seconds() - before) / len(turns)
        return Cost(1000 * cpu, 1000 * mean(turn.seconds for turn in turns))

    def catch_up(self) -> None:
        """Before staff read, the server does what it would do within five seconds."""
        for path in ("/api/console/inbox", "/api/console/reviews"):
            self.served.http.get(path, headers=self.served.as_admin).raise_for_status()
