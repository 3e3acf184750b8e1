"""Serves the made-up business until standard input ends, for benchmarks in other languages."""

import json
import sys

import typer

from benchmarks.wide.business import USUAL
from benchmarks.wide.installing import Engine, installed
from benchmarks.wide.server import serving


def main(times: float = 1, database: Engine = Engine.SQLITE) -> None:
    """Prints one line of JSON when it is ready. `--times` multiplies the usual size."""
    with installed(USUAL.times(times), database) as installation, serving(installation) as served:
        served.settle()
        ways_in = {"url": served.url, "session": served.session, "apiKey": served.api_key}
        where = {"database": installation.database_url, "pid": served.process.pid}
        print(json.dumps(ways_in | where), flush=True)
        sys.stdin.read()


typer.run(main)
