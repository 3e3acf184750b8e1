"""Runs a trial in a process of its own, so that a server's shoppers do not wait for it."""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import BinaryIO

from deskhand.app.site import Site
from deskhand.app.trials import OnResult, evaluate
from deskhand.business.environment import Environment
from deskhand.evals.cases import Case
from deskhand.evals.report import CaseResult, Report
from deskhand.kit.errors import SetupError, UnavailableError
from deskhand.kit.garbage import collect_rarely
from deskhand.kit.logging import configure_logging

_NICENESS = 10
_LENGTH_BYTES = 8
_SECONDS_TO_TIDY_UP = 10


async def evaluate_apart(
    site: Site, environment: Environment, cases: Sequence[Case], on_result: OnResult | None = None
) -> Report:
    """As `evaluate`. Cancelling it ends the process."""
    # Without -P, a file in the working folder could stand in for a module.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps((site, environment, list(cases))))
        async for message in _messages(process.stdout):
            if isinstance(message, Report):
                return message
            if isinstance(message, str):
                raise SetupError(message)
            if on_result:
                on_result(message)
        raise UnavailableError("evaluation_failed", "The evaluation failed. The log has the cause.")
    finally:
        process.stdin.close()
        await _end(process)


async def _messages(stream: asyncio.StreamReader) -> AsyncIterator[CaseResult | Report | str]:
    with suppress(asyncio.IncompleteReadError):
        while True:
            length = int.from_bytes(await stream.readexactly(_LENGTH_BYTES))
            yield pickle.loads(await stream.readexactly(length))


async def _end(process: asyncio.subprocess.Process) -> None:
    try:
        with suppress(ProcessLookupError, TimeoutError):
            process.terminate()
            await asyncio.wait_for(process.communicate(), _SECONDS_TO_TIDY_UP)
    finally:
        with suppress(ProcessLookupError):
            process.kill()


def _main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    collect_rarely()
    configure_logging()
    # As after Ctrl-C, so that its scratch data and companions go with it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # A business's own guards and tools may print.
    with os.fdopen(os.dup(1), "wb") as pipe, suppress(KeyboardInterrupt):
        os.dup2(2, 1)
        site, environment, cases = pickle.load(sys.stdin.buffer)
        try:
            _send(pipe, asyncio.run(evaluate(site, environment, cases, lambda r: _send(pipe, r))))
        except SetupError as error:
            _send(pipe, error.message)


def _send(pipe: BinaryIO, message: CaseResult | Report | str) -> None:
    if not isinstance(message, CaseResult):
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # All is tidy by now.
    pickled = pickle.dumps(message)
    pipe.write(len(pickled).to_bytes(_LENGTH_BYTES) + pickled)
    pipe.flush()


if __name__ == "__main__":
    _main()
