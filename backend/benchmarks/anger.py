"""How much anger calls a person, and how many ordinary messages wrongly do."""

import csv
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from deskhand.handoff.cues import asks_for_person, is_angry

TEMPERS = Path(__file__).with_name("tempers.toml")
ASKS = "contact_human_agent"


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder of intent CSV files.")],
    tempers: Annotated[Path, typer.Option(exists=True, help="Labelled messages.")] = TEMPERS,
) -> None:
    """Print each figure beside its target."""
    typer.echo("| Taken for anger | Result | Target |\n| --- | --- | --- |")
    for language, kinds in tomllib.loads(tempers.read_text("utf-8")).items():
        for kind, messages in kinds.items():
            _share(f"{kind}, {language}", is_angry, messages)
    rows = [row for path in sorted(data.glob("*.csv")) for row in _rows(path)]
    _share("Ordinary support messages", is_angry, (row["text"] for row in rows), "under 0.5%")
    others = (row["text"] for row in rows if row["intent"] != ASKS)
    _share("Other messages, taken by the cues for a request", asks_for_person, others)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _share(name: str, test: Callable[[str], bool], texts: Iterable[str], target: str = "") -> None:
    hits = list(map(test, texts))
    typer.echo(
        f"| {name} | {sum(hits)} of {len(hits):,} ({sum(hits) / len(hits):.2%}) | {target} |"
    )


if __name__ == "__main__":
    typer.run(main)
