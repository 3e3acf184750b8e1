"""How long a message takes through `/a2a`, beside the same through `/api/chat`."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx2
import typer

from benchmarks.reviewing.demo import demo_in
from deskhand.identity.api_keys import create_key
from deskhand.kit.logging import configure_logging

_MESSAGES = 100  # Within the demo's limit for a minute.


def main() -> None:
    """The demo answers in this process, with no model and no socket, by each way in turn."""
    configure_logging()
    with TemporaryDirectory() as scratch:
        asyncio.run(_compare(Path(scratch)))


async def _compare(scratch: Path) -> None:
    async with demo_in(scratch) as demo:
        token = (await demo.http.post("/api/visitors", json={})).json()["token"]
        _, key = await demo.database.run(create_key, "Benchmark", ["a2a"])
        ways = partial(_chat, demo.http, token), partial(_a2a, demo.http, key)
        questions = islice(cycle(demo.shop.business.suggestions), _MESSAGES)
        first, *rounds = [[await _ms(way, question) for way in ways] for question in questions]
    chat, a2a = map(median, zip(*rounds, strict=True))
    typer.echo(f"/api/chat: {chat:.1f} ms. /a2a: {a2a:.1f} ms. Ratio: {a2a / chat:.2f}.")
    typer.echo(f"The first through /a2a, which loads the SDK: {first[1]:.0f} ms.")


async def _ms(send: Callable[[str], Awaitable[None]], question: str) -> float:
    before = time.perf_counter()
    await send(question)
    return 1000 * (time.perf_counter() - before)


async def _chat(http: httpx2.AsyncClient, token: str, question: str) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    (await http.post("/api/chat", json={"message": question}, headers=headers)).raise_for_status()


async def _a2a(http: httpx2.AsyncClient, key: str, question: str) -> None:
    message = {"messageId": str(uuid4()), "role": "ROLE_USER", "parts": [{"text": question}]}
    call = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
    headers = {"Authorization": f"Bearer {key}", "A2A-Version": "1.0"}
    response = await http.post("/a2a", json=call, headers=headers)
    if response.json()["result"]["task"]["status"]["state"] != "TASK_STATE_COMPLETED":
        raise SystemExit(f"A message was not answered: {response.text}")


if __name__ == "__main__":
    typer.run(main)
