"""Times the demo's tools through `/mcp`, and the starts of `deskhand mcp` and `deskhand serve`."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

import httpx2
import typer

from benchmarks.searching.command import DESKHAND

_ROUNDS = 61  # All the calls together stay under a key's rate limit.
_STARTS = 5
_CALLS = {
    "check_inventory": {"product_id": "P001"},
    "search_products": {"query": "waterproof jacket"},
    "search_knowledge_base": {"query": "how do returns work?"},
}
_PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}

Work = Callable[[], object]


def main() -> None:
    with TemporaryDirectory() as data:
        making = [DESKHAND, "keys", "create", "--data", data, "--name", "Timing"]
        key = subprocess.check_output([*making, "--scope", "mcp:catalog"], text=True).strip()
        headers = {"Authorization": f"Bearer {key}"}
        with _serving(data) as url, httpx2.Client(base_url=url, headers=headers) as http:
            first = _seconds(lambda: http.post("/mcp", json=_PING).raise_for_status())
            typer.echo(f"{'The first request':24}{first * 1000:8.1f} ms")
            calls: dict[str, Work] = {name: partial(_call, http, name) for name in _CALLS}
            _report({"/healthz": lambda: http.get("/healthz")} | calls, _ROUNDS)
        starts = {"deskhand serve": _start_serving, "deskhand mcp": _start_mcp}
        _report({name: partial(start, data) for name, start in starts.items()}, _STARTS)


def _report(works: dict[str, Work], rounds: int) -> None:
    """They take turns. Each median is also given as a multiple of the first."""
    times = [[_seconds(work) for work in works.values()] for _ in range(rounds)]
    medians = [median(column) for column in zip(*times, strict=True)]
    for name, seconds in zip(works, medians, strict=True):
        typer.echo(f"{name:24}{seconds * 1000:8.1f} ms {seconds / medians[0]:6.2f}x")


def _seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _call(http: httpx2.Client, name: str) -> None:
    body = _PING | {"method": "tools/call", "params": {"name": name, "arguments": _CALLS[name]}}
    result = http.post("/mcp", json=body).raise_for_status().json()["result"]
    assert not result["isError"], result


@contextmanager
def _running(data: str, *arguments: str) -> Iterator[subprocess.Popen[str]]:
    command, pipe = [DESKHAND, *arguments, "--data", data], subprocess.PIPE
    environment = os.environ | {"TMPDIR": data}  # A killed process leaves its temporary files.
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=environment
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def _serving(data: str) -> Iterator[str]:
    with _running(data, "serve", "--port", "0") as process:
        assert process.stderr
        yield next(
            found[1] for line in process.stderr if (found := re.search(r"Chat +(\S+)", line))
        )


def _start_serving(data: str) -> None:
    with _serving(data):
        pass


def _start_mcp(data: str) -> None:
    with _running(data, "mcp") as process:
        assert process.stdin and process.stdout
        print(json.dumps(_PING), file=process.stdin, flush=True)
        assert "result" in json.loads(process.stdout.readline())


if __name__ == "__main__":
    typer.run(main)
