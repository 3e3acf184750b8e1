"""A business's evaluation cases, as one line of a test."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from deskhand.app import trials
from deskhand.app.suites import cases_at, locate
from deskhand.business.environment import read_environment
from deskhand.evals.cases import adjusted
from deskhand.evals.report import Report
from deskhand.evals.tables import causes, explanation, summary, title
from deskhand.kit.logging import only_warnings


def assert_evals_pass(
    folder: str | Path | None = None,
    *,
    demo: str | None = None,
    source: str | Path | None = None,
    case: str | Sequence[str] = (),
    repeats: int | None = None,
    judge: bool = True,
    data: str | Path | None = None,
) -> Report:
    """`deskhand eval`, with the same options. Bad input raises `SetupError`."""
    __tracebackhide__ = True
    site, own = locate(_path(folder), demo, _path(data))
    chosen = cases_at(_path(source) or own, site, [case] if isinstance(case, str) else case)
    cases = adjusted(chosen, repeats, judge)
    # In a thread, since an async test's event loop is already running in this one.
    with only_warnings(), ThreadPoolExecutor(1) as thread:
        report = thread.submit(
            asyncio.run, trials.evaluate(site, read_environment(), cases)
        ).result()
    if report.failed:
        failed = (each for each in report.cases if not each.passed)
        told = (
            f"{title(each)} ({'; '.join(causes(each))})\n{explanation(each)}" for each in failed
        )
        raise AssertionError("\n\n".join([summary(report), *told]))
    return report


def _path(given: str | Path | None) -> Path | None:
    return None if given is None else Path(given)
