"""`deskhand` as a process of its own."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.deskhand import connect

DESKHAND = str(Path(sys.executable).with_name("deskhand"))
_SETTINGS = "DESKHAND_", "OPENAI_", "OTEL_"


def environment(**extra):
    own = {k: v for k, v in os.environ.items() if not k.startswith(_SETTINGS)}
    return own | extra


def deskhand(*arguments, typed="", **variables):
    """Runs a command to its end."""
    return subprocess.run(
        [DESKHAND, *map(str, arguments)],
        input=typed,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=120,
    )


async def command(*arguments, fails=False, **options):
    """As `deskhand`, while the test's own server goes on. Gives all that it printed."""
    result = await asyncio.to_thread(deskhand, *arguments, **options)
    printed = result.stdout + result.stderr
    assert (bool(result.returncode), "Traceback" in printed) == (fails, False), printed
    return printed


@asynccontextmanager
async def served(*arguments, under=(), **variables):
    """Yields a Host with the `process` and all that it printed up to its `banner`. `under` is a
    command that runs it."""
    process = await asyncio.create_subprocess_exec(
        *(*under, DESKHAND, "serve", "--port", "0", *map(str, arguments)),
        stderr=asyncio.subprocess.PIPE,
        env=environment(**variables),
    )
    try:
        banner = (await process.stderr.readuntil(b"  Data ")).decode()
        async with connect(re.search(r"Chat +(\S+)/", banner)[1]) as host:
            host.process, host.banner = process, banner
            yield host
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()
