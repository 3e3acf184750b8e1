"""Deskhand beside its peers, with a model that writes at a real pace."""

from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from benchmarks.paced.model import serve_paced_model
from benchmarks.paced.report import Row, table
from benchmarks.paced.servers import BenchmarkError
from benchmarks.peers.chart import draw
from benchmarks.peers.environments import PEERS, RELAY
from benchmarks.peers.race import CPU, FIRST_WORD, RIVALS, SUSTAINED, Race

SERVERS = "Deskhand", *RIVALS, RELAY.name


class Part(StrEnum):
    CPU = "cpu"
    TLS = "tls"
    FIRST_WORD = "first-word"
    SUSTAINED = "sustained"
    START = "start"


def main(
    only: Annotated[list[Part] | None, typer.Option(help="A part. It can be repeated.")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=25, help="Waves a server and case.")] = 3,
    seconds: Annotated[int, typer.Option(min=5, max=300, help="Of a sustained trial.")] = 60,
    chart: Annotated[Path | None, typer.Option(help="An SVG file to draw the figures in.")] = None,
) -> None:
    """Print Deskhand's ratios to the best peer, and exit with 1 if one misses its target."""
    try:
        for peer in (*PEERS, RELAY):
            peer.install()
        with TemporaryDirectory() as scratch:
            rows = uvloop.run(_measure(only or list(Part), Path(scratch), rounds, seconds))
    except BenchmarkError as error:
        raise SystemExit(str(error)) from None
    typer.echo(table(rows, SERVERS))
    charted = [row for row in rows if row.label in (CPU.format(50), FIRST_WORD, SUSTAINED)]
    if chart and charted:
        draw(charted, chart)
    if any(row.is_missed for row in rows):
        raise typer.Exit(1)


async def _measure(parts: list[Part], scratch: Path, rounds: int, seconds: int) -> list[Row]:
    async with serve_paced_model() as model:
        race = Race(model, scratch, rounds, seconds)
        measures = {
            Part.CPU: race.cpu,
            Part.TLS: race.over_tls,
            Part.FIRST_WORD: race.first_word,
            Part.SUSTAINED: race.sustained,
            Part.START: race.start,
        }
        rows: list[Row] = []
        for part in parts:
            rows += await measures[part]()
            typer.echo(table(rows, SERVERS), err=True)  # So that a late failure loses nothing.
        return rows


if __name__ == "__main__":
    typer.run(main)
