"""Search quality, speed and memory on public data, through the commands and default settings."""

import random
import shutil
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.searching.command import searcher
from benchmarks.searching.footprint import peak_megabytes
from benchmarks.searching.judgements import Judged, read_judgements

SMALL_CATALOG = 1000
QUESTIONS_IN_CHAT = 200


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="Holds hardware/ and bank-faq/.")],
) -> None:
    """Print each figure beside its target."""
    with TemporaryDirectory() as scratch:
        typer.echo("| Measure | Result | Target |\n| --- | --- | --- |")
        _articles(data / "bank-faq", Path(scratch))
        _products(data / "hardware", Path(scratch))


def _articles(data: Path, scratch: Path) -> None:
    shop = _shop(scratch / "faq", "pt-BR")
    shutil.copy(data / "articles.json", shop / "articles")
    with searcher(shop, "articles") as search:
        scores = [q.ndcg(search(q.query).ids) for q in read_judgements(data / "queries.jsonl")]
    _row("nDCG@10, bank FAQ", f"{mean(scores):.3f}", "0.50")


def _products(data: Path, scratch: Path) -> None:
    header, *rows = (data / "products.csv").read_text("utf-8").splitlines()
    large, small = _shop(scratch / "large", "en"), _shop(scratch / "small", "en")
    for shop, chosen in ((large, rows), (small, random.Random(0).sample(rows, SMALL_CATALOG))):
        (shop / "catalog/products.csv").write_text("\n".join([header, *chosen, ""]), "utf-8")
    judged = read_judgements(data / "queries.jsonl")
    questions = [f"do you have {each.query}?" for each in judged[:QUESTIONS_IN_CHAT]]
    _row("Server's peak memory, MB", f"{peak_megabytes(large, questions):.0f}", "1000")
    _side_by_side(large, small, judged)


def _side_by_side(large: Path, small: Path, judged: list[Judged]) -> None:
    """Each query goes to both in turn, so that both meet the machine at the same speed."""
    with searcher(large, "products") as in_large, searcher(small, "products") as in_small:
        pairs = [(in_large(each.query), in_small(each.query)) for each in judged]
    scores = [each.ndcg(found.ids) for each, (found, _) in zip(judged, pairs, strict=True)]
    _row("nDCG@10, hardware", f"{mean(scores):.3f}", "0.375")
    times = [[found.seconds * 1000 for found in side] for side in zip(*pairs, strict=True)]
    slowest = [quantiles(side, n=20)[-1] for side in times]
    for title, side, p95 in zip(("all", f"{SMALL_CATALOG:,}"), times, slowest, strict=True):
        _row(f"Search in {title} products, p50 and p95, ms", f"{median(side):.1f}, {p95:.1f}", "")
    _row("Ratio of those p95s", f"{slowest[0] / slowest[1]:.1f}", "3")


def _shop(folder: Path, language: str) -> Path:
    for part in ("catalog", "articles"):
        (folder / part).mkdir(parents=True)
    limits = f"[limits]\nmessages_per_minute = {2 * QUESTIONS_IN_CHAT}"
    (folder / "deskhand.toml").write_text(f'name = "Acme"\nlanguage = "{language}"\n{limits}')
    return folder


def _row(*cells: str) -> None:
    typer.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
