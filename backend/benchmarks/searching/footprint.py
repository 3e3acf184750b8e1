"""The most memory that a server holds over its first start and several changes of catalogue."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import httpx2

from benchmarks import DESKHAND

CHANGES = 4


def peak_megabytes(shop: Path, questions: Sequence[str]) -> float:
    command = [DESKHAND, "serve", str(shop), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            url = _printed(server.stderr, r"Chat +(\S+)")
            _chat(url, questions)
            for number in range(CHANGES):
                with (shop / "catalog/products.csv").open("a", encoding="utf-8") as catalog:
                    catalog.write(f"extra-{number},Extra Product {number}\n")
                _printed(server.stderr, r'"(synced)"')
            _chat(url, questions)
        finally:
            server.terminate()
            usage = os.wait4(server.pid, 0)[2]
    return usage.ru_maxrss * 1024 / 1e6  # Linux counts in KiB.


def _printed(log: IO[str], pattern: str) -> str:
    for line in log:
        if found := re.search(pattern, line):
            return found[1]
    raise SystemExit("The server stopped. Run `deskhand serve` on the same files to see why.")


def _chat(url: str, questions: Sequence[str]) -> None:
    with httpx2.Client(base_url=url, trust_env=False, timeout=60) as http:
        token = http.post("/api/visitors", json={}).raise_for_status().json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        for question in questions:
            http.post("/api/chat", json={"message": question}).raise_for_status()
