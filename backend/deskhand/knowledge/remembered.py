"""Keeps what was slow to work out, so that a later start need not."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import orjson
import structlog
from numpy.typing import NDArray

Numbers = TypeVar("Numbers", bound=NDArray[Any])

log = structlog.get_logger()


def remembered(folder: Path, inputs: object, work_out: Callable[[], Numbers]) -> Numbers:
    """A file that is missing, damaged or cannot be written only costs the time."""
    key = hashlib.sha256(orjson.dumps(inputs, default=list)).hexdigest()[:24]
    path = folder / "trained" / f"{key}.npz"
    # Damage shows as any of half a dozen errors, from the file system, zipfile or numpy.
    with suppress(Exception), path.open("rb") as file, np.load(file) as stored:
        kept: Numbers = stored["numbers"]
        return kept
    numbers = work_out()
    try:
        _write(path, numbers)
    except OSError as error:
        log.warning("not_cached", cause=str(error))
    return numbers


def _write(path: Path, numbers: NDArray[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.npz")
    try:
        np.savez(unfinished, numbers=numbers)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
