"""The servers of one shop, each a process, and the addresses that a balancer would hand out."""

import asyncio
import re
import signal
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import DESKHAND
from benchmarks.faulting.outside import BOOK, Courts, Model
from benchmarks.paced.servers import START_SECONDS, BenchmarkError, environment
from benchmarks.paced.shop import write_business

_TOOLS = """
[specialists.members]
description = "Courts."
toolsets = ["courts"]

[toolsets.courts]
mcp = "{url}"
token_env = "COURTS_TOKEN"
tools.book.examples = ["{example}", "reserve a tennis court", "book a court for me"]
"""


@dataclass
class Fleet:
    scratch: Path
    data: Path
    model: Model
    courts: Courts
    variables: dict[str, str]
    urls: dict[str, str] = field(default_factory=dict)
    processes: dict[str, asyncio.subprocess.Process] = field(default_factory=dict)

    def __post_init__(self) -> None:
        write_business(self.scratch / "shop")
        with (self.scratch / "shop" / "deskhand.toml").open("a") as settings:
            settings.write(_TOOLS.format(url=self.courts.url, example=BOOK))

    async def start(self, name: str) -> None:
        log_path = self.scratch / f"{name}.log"
        with log_path.open("ab") as log:
            earlier = log.tell()
            self.processes[name] = process = await asyncio.create_subprocess_exec(
                DESKHAND,
                *("serve", self.scratch / "shop", "--port", "0", "--data", self.data / name),
                env=environment(self.model.base_url) | self.variables | {"COURTS_TOKEN": name},
                stderr=log,
            )
        async with asyncio.timeout(START_SECONDS):
            while not (banner := re.search(rb"Chat +(\S+)/\s", log_path.read_bytes()[earlier:])):
                if process.returncode is not None:
                    raise BenchmarkError(f"{name} did not start:\n{log_path.read_text()[-2000:]}")
                await asyncio.sleep(0.1)
        self.urls[name] = banner[1].decode()

    async def stop(self, name: str, how: signal.Signals = signal.SIGKILL) -> None:
        """It is handed out for as long as it lives, so that shoppers meet its refusals."""
        process = self.processes.pop(name)
        if process.returncode is None:
            process.send_signal(how)
        await process.wait()
        self.urls.pop(name, None)

    async def aclose(self) -> None:
        for name in list(self.processes):
            await self.stop(name)
