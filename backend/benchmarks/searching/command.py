"""`deskhand search`, asked one query at a time."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import DESKHAND


class Found(NamedTuple):
    ids: list[str]
    seconds: float


@contextmanager
def searcher(shop: Path, where: str) -> Iterator[Callable[[str], Found]]:
    command = [DESKHAND, "search", str(shop), "--in", where, "--limit", "10", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:

        def search(query: str) -> Found:
            assert process.stdin and process.stdout
            began = time.perf_counter()
            print(json.dumps(query), file=process.stdin, flush=True)
            results = json.loads(process.stdout.readline())["results"]
            return Found([result["id"] for result in results], time.perf_counter() - began)

        search("is it ready")
        yield search
