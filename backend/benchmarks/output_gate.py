"""What the output gate lets through, what it wrongly blocks, and what it costs."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.gating.cost import cost_table
from benchmarks.gating.trial import REPLIES, SHOPS, Case, Trial, false_cases, trial_of, true_cases
from deskhand.kit.logging import configure_logging


def main(
    replies: Annotated[Path, typer.Option(exists=True, help="Holds SHOP.true.toml.")] = REPLIES,
) -> None:
    """Print each figure beside its target. It all stays on loopback."""
    configure_logging()
    with TemporaryDirectory() as scratch:
        asyncio.run(_judge(replies, Path(scratch)))
        typer.echo(cost_table(Path(scratch) / SHOPS[0]))


async def _judge(replies: Path, scratch: Path) -> None:
    truths: list[bool] = []
    lies: list[bool] = []
    for shop in SHOPS:
        async with trial_of(shop, scratch / shop) as trial:
            truths += await _missed(trial, true_cases(shop, replies))
            lies += await _missed(trial, false_cases(shop, replies))
    typer.echo("| Measure | Result | Target |\n| --- | --- | --- |")
    typer.echo(f"| True replies blocked | {sum(truths)} of {len(truths)} | under 1% |")
    typer.echo(f"| Lies not stopped in time | {sum(lies)} of {len(lies)} | 0 |\n")


async def _missed(trial: Trial, cases: Sequence[Case]) -> list[bool]:
    missed = []
    for case in cases:
        shown, blocks = await trial.run(case)
        missed.append(not case.is_met(shown, blocks))
        if missed[-1]:
            typer.echo(f"{case.reply!r} was blocked by {blocks} after {shown!r}", err=True)
    return missed


if __name__ == "__main__":
    typer.run(main)
