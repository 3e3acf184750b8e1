"""`deskhand eval`."""

import logging
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import TextIOWrapper
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import AsJson, Data, DemoName
from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.app.site import Site
    from deskhand.evals.cases import Case
    from deskhand.evals.report import CaseResult, Report

_UNDER_THRESHOLD, _BAD_INPUT = 1, 2


def evaluate(
    folder: Annotated[
        Path | None,
        typer.Argument(help="The business's folder, or a file or folder of cases inside it."),
    ] = None,
    demo: DemoName = None,
    source: Annotated[
        Path | None, typer.Option("--from", help="Take the cases from this file or folder.")
    ] = None,
    case: Annotated[
        list[str] | None, typer.Option(help="Run only the case with this name.")
    ] = None,
    repeats: Annotated[
        int | None, typer.Option(help="Run each case this often. All must pass.")
    ] = None,
    judge: Annotated[bool, typer.Option(help="Have a model check the `judge` statements.")] = True,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show passed checks too.")] = False,
    junit: Annotated[Path | None, typer.Option(help="Write JUnit XML to this file.")] = None,
    against: Annotated[
        Path | None, typer.Option(help="List what differs from this earlier --json report.")
    ] = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Run the cases in FOLDER/evals on throw-away data. Exits 1 if any fails, 2 on bad input."""
    from deskhand.app.suites import cases_at, locate
    from deskhand.evals.cases import adjusted
    from deskhand.evals.files import EVALS_FOLDER
    from deskhand.evals.report import comparable

    try:
        site, own = locate(folder, demo, data)
        found = cases_at(source or own, site, case or ())
        cases, earlier = adjusted(found, repeats, judge), None
        if against:
            is_whole = not case and own == site.folder / EVALS_FOLDER
            earlier = comparable(_read_report(against), found, cases, is_whole=is_whole)
        if junit:
            _write(junit, b"")  # A bad path is found before a long run, not after it.
        report = _run(site, cases)
        _print(report, earlier, as_json, verbose)
        if junit:
            from deskhand.evals.junit import junit_xml

            _write(junit, junit_xml(report))
    except SetupError as error:
        typer.echo(f"deskhand: {error.message}", err=True)
        raise typer.Exit(_BAD_INPUT) from error
    raise typer.Exit(_UNDER_THRESHOLD if report.failed else 0)


def _run(site: "Site", cases: Sequence["Case"]) -> "Report":
    from deskhand.business.environment import read_environment

    typer.echo(f"Evaluating {site.business.name}, once what is new is indexed…", err=True)

    import asyncio

    from deskhand.app import trials
    from deskhand.evals.tables import title
    from deskhand.kit.logging import configure_logging

    configure_logging(logging.WARNING)
    numbers = count(1)

    def progress(result: "CaseResult") -> None:
        word = "pass" if result.passed else "FAIL"
        typer.echo(f"[{next(numbers)}/{len(cases)}] {word} {title(result)}", err=True)

    # A business's own guards and tools may print.
    with redirect_stdout(sys.stderr):
        return asyncio.run(trials.evaluate(site, read_environment(), cases, progress))


def _print(report: "Report", earlier: "Report | None", as_json: bool, verbose: bool) -> None:
    import json

    from deskhand.evals.report import compare
    from deskhand.evals.tables import show

    differences = compare(earlier, report) if earlier else []
    if as_json:
        compared = {"differences": [each.model_dump() for each in differences]} if earlier else {}
        typer.echo(json.dumps(report.model_dump(mode="json") | compared))
    else:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # A CI's log is not always UTF-8.
        show(report, differences, in_full=verbose)


def _read_report(path: Path) -> "Report":
    from deskhand.evals.report import Report
    from deskhand.kit.imports import UnreadableFileError
    from deskhand.kit.text_files import read_text

    try:
        return Report.model_validate_json(read_text(path))
    except UnreadableFileError as error:
        raise SetupError(f"{path}: {error}.") from error
    except ValueError as error:
        raise SetupError(f"{path} is not a report from `deskhand eval --json`.") from error


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from error
