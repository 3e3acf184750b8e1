"""Times named pieces of work, each once."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import typer


@dataclass(frozen=True)
class Stopwatch:
    counts_cpu: bool
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def timing(self, title: str, cpu_seconds: Callable[[], float] | None = None) -> Iterator[None]:
        """Without `cpu_seconds`, the work is that of processes which end meanwhile."""
        clock = (cpu_seconds or _cpu_of_children) if self.counts_cpu else time.perf_counter
        began = clock()
        yield
        self.seconds[title] = clock() - began
        typer.echo(f"{title}: {self.seconds[title]:.2f} s", err=True)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
