"""The router's accuracy and calibration on public data, through `deskhand route`."""

import csv
import json
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import typer

from benchmarks import DESKHAND
from deskhand.business import SETTINGS_FILE
from deskhand.business.settings import Routing

THRESHOLD = Routing().threshold
OUT_OF_SCOPE = "NO_NODES_DETECTED"
TARGETS = {"mattress": 0.72, "banking77": 0.938}
BUILT_IN_TARGET = 0.95
# The specialist, or the intent, that each of the data set's labels should reach.
DESTINATIONS = {
    "track_order": "orders",
    "cancel_order": "orders",
    "check_refund_policy": "help",
    "contact_human_agent": "human",
}
BINS = 10


class Outcome(NamedTuple):
    label: str
    is_right: bool
    confidence: float


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder of intent CSV files.")],
) -> None:
    """Print each figure beside its target, and how well the confidence is calibrated."""
    with TemporaryDirectory() as scratch:
        shop = Path(scratch)
        (shop / SETTINGS_FILE).write_text('name = "Acme"', "utf-8")
        learned = {
            name: _route(shop, _rows(data / f"{name}-test.csv"), data / f"{name}-train.csv")
            for name in TARGETS
        }
        built_in = _route(shop, [r for r in _rows(data / "bitext.csv") if r[1] in DESTINATIONS])
    _print(["Accuracy", "Result", "Target"], _accuracies(learned, built_in))
    _print(
        ["Set", "Calibration error", f"Share from {THRESHOLD}", "Right there", "Right below"],
        (_calibration(name, found) for name, found in (learned | {"bitext": built_in}).items()),
    )


def _rows(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["intent"]) for row in csv.DictReader(file)]


def _route(
    shop: Path, rows: Sequence[tuple[str, str]], examples: Path | None = None
) -> list[Outcome]:
    command = [DESKHAND, "route", shop, *(["--examples", str(examples)] if examples else []), "-"]
    lines = "".join(f"{json.dumps(text)}\n" for text, _ in rows)
    printed = subprocess.check_output(list(map(str, command)), input=lines, text=True)
    return [
        Outcome(label, _is_right(guess, label), guess["confidence"])
        for (_, label), guess in zip(rows, map(json.loads, printed.splitlines()), strict=True)
    ]


def _is_right(guess: dict[str, object], label: str) -> bool:
    return DESTINATIONS.get(label, label) in (guess["intent"], guess["specialist"])


def _accuracies(
    learned: dict[str, list[Outcome]], built_in: Sequence[Outcome]
) -> Iterator[list[object]]:
    for name, outcomes in learned.items():
        best = max(_accuracy(outcomes, cut) for cut in {o.confidence for o in outcomes})
        yield [f"{name}, at the best threshold", best, TARGETS[name]]
    for label, destination in DESTINATIONS.items():
        own = [outcome for outcome in built_in if outcome.label == label]
        title = f"bitext, {label} to `{destination}`"
        yield [title, _accuracy(own, 0), BUILT_IN_TARGET]
        yield [f"{title}, with confidence", _accuracy(own, THRESHOLD), BUILT_IN_TARGET]


def _accuracy(outcomes: Sequence[Outcome], threshold: float) -> float:
    """A guess under the threshold counts as "out of scope"."""
    right = (o.is_right if o.confidence >= threshold else o.label == OUT_OF_SCOPE for o in outcomes)
    return sum(right) / len(outcomes)


def _calibration(name: str, outcomes: Sequence[Outcome]) -> list[object]:
    gaps = [0.0] * BINS
    for outcome in outcomes:
        gaps[min(int(outcome.confidence * BINS), BINS - 1)] += outcome.confidence - outcome.is_right
    above = [float(o.is_right) for o in outcomes if o.confidence >= THRESHOLD]
    below = [float(o.is_right) for o in outcomes if o.confidence < THRESHOLD]
    error, share = sum(map(abs, gaps)) / len(outcomes), len(above) / len(outcomes)
    return [name, error, share, *(mean(side) if side else "" for side in (above, below))]


def _print(header: Sequence[object], rows: Iterator[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        typer.echo(f"| {' | '.join(cells)} |")
    typer.echo()


if __name__ == "__main__":
    typer.run(main)
