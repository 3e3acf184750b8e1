"""Starts each server under test as a process of its own."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from benchmarks import DESKHAND
from benchmarks.paced.model import HOST
from benchmarks.paced.shop import write_business

START_SECONDS = 300
"""Enough for Deskhand's first start, which downloads its embedding model."""

_BACKEND = Path(__file__).parents[2]


class BenchmarkError(Exception):
    """The run went wrong, so its figures would mean nothing."""


@dataclass(frozen=True)
class Server:
    name: str
    url: str
    process: psutil.Process
    has_visitors: bool
    start_seconds: float
    """From the spawn until it said that it was ready."""

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


Launcher = Callable[[], AbstractAsyncContextManager[Server]]


def deskhand_server(
    model_url: str, scratch: Path, name: str = "Deskhand", **variables: str
) -> AbstractAsyncContextManager[Server]:
    write_business(scratch / "shop")
    command = [DESKHAND, "serve", str(scratch / "shop"), "--data", str(scratch / "data")]
    return serving(name, command, environment(model_url) | variables, scratch, has_visitors=True)


@asynccontextmanager
async def serving(
    name: str, command: list[str], variables: dict[str, str], scratch: Path, *, has_visitors: bool
) -> AsyncIterator[Server]:
    port, log_path = _free_port(), scratch / f"{name}.log"
    spawned = time.perf_counter()
    with log_path.open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            *command,
            *("--host", HOST, "--port", str(port)),
            cwd=_BACKEND,
            env=variables,
            stdout=log,
            stderr=log,
        )
    try:
        url = f"http://{HOST}:{port}"
        if not await _becomes_ready(url, process):
            raise BenchmarkError(f"{name} did not start:\n{log_path.read_text()}")
        start_seconds = time.perf_counter() - spawned
        yield Server(name, url, psutil.Process(process.pid), has_visitors, start_seconds)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def environment(model_url: str) -> dict[str, str]:
    """The caller's own model, database, telemetry and bytecode settings are left out."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DESKHAND_", "OPENAI_", "OTEL_", "LOGFIRE_", "PYTHONDONTWRITE"))
    }
    return kept | {
        "DESKHAND_MODEL": "paced",
        "OPENAI_BASE_URL": model_url,
        "OPENAI_API_KEY": "unused",
        "no_proxy": f"{HOST},{os.environ.get('no_proxy', '')}",
        "PYDANTIC_AI_NO_BANNER": "1",
        "PYDANTIC_AI_NO_VERSION_CHECK": "1",
    }


async def _becomes_ready(url: str, process: asyncio.subprocess.Process) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(START_SECONDS), aiohttp.ClientSession() as http:
            while process.returncode is None:
                with suppress(aiohttp.ClientConnectionError):
                    async with http.get(f"{url}/readyz") as response:
                        if response.ok:
                            return True
                await asyncio.sleep(0.02)
    return False
