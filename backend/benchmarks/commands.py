"""Every command and every import, as real processes, at the usual size and ten times that."""

from contextlib import ExitStack
from typing import Annotated, Any

import typer

from benchmarks.commanding.changes import Changes
from benchmarks.commanding.formats import time_formats
from benchmarks.commanding.runs import Commands
from benchmarks.commanding.stopwatch import Stopwatch
from benchmarks.wide.business import USUAL, Size
from benchmarks.wide.installation import Installation
from benchmarks.wide.installing import Engine, installed
from benchmarks.wide.server import Served, serving
from benchmarks.wide.table import print_table
from tests.support import postgres

# The tests' support has no type annotations.
_postgres: Any = postgres


def main(
    cpu: Annotated[bool, typer.Option(help="Count Deskhand's CPU, for a busy machine.")] = False,
) -> None:
    """Each is timed once. Progress goes to standard error."""
    sizes = [_measure(size, cpu) for size in (USUAL, USUAL.times(10))]
    rows: dict[str, list[tuple[float, float]]] = {}
    for usual, tenfold in zip(*sizes, strict=True):
        for title, seconds in usual.seconds.items():
            rows.setdefault(title, []).append((seconds, tenfold.seconds[title]))
    print_table(rows, Engine, "s of CPU" if cpu else "s")


def _measure(size: Size, counts_cpu: bool) -> tuple[Stopwatch, Stopwatch]:
    """On SQLite, and then on the PostgreSQL database that it has been moved to."""
    before, after = Stopwatch(counts_cpu), Stopwatch(counts_cpu)
    with installed(size) as installation, _postgres.running_postgres() as server:
        commands = Commands(installation, before)
        commands.without_a_database()
        commands.on_the_files()
        _on_one_database(installation, before, 0)
        _on_one_database(commands.move_to(server.new_database()), after, 1)
    time_formats(size, before)
    return before, after


def _on_one_database(installation: Installation, stopwatch: Stopwatch, number: int) -> None:
    commands = Commands(installation, stopwatch)
    commands.on_the_shop()
    commands.evaluate()
    commands.on_the_team()
    commands.on_the_database()
    commands.on_a_person(f"c{300 + 3 * number}@example.com")
    up: list[Served] = []
    with ExitStack() as stack:
        with stopwatch.timing("`serve`, until ready", lambda: sum(s.cpu_seconds() for s in up)):
            up.append(stack.enter_context(serving(installation)))
        # The waits are about as long as the server keeps an idle connection.
        up[0].http.headers["Connection"] = "close"
        changes = Changes(installation, up[0], stopwatch, number)
        changes.in_the_files()
        changes.in_the_console()


if __name__ == "__main__":
    typer.run(main)
