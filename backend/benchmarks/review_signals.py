"""How well the measured signals tell good answers from bad, with no help from the shopper."""

import asyncio
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.reviewing.demo import Demo, demo_in
from deskhand.agents.reviewing.signals import score_from_signals
from deskhand.kit.logging import configure_logging
from deskhand.quality.scores import LOW_SCORE, Review

HELD_OUT = Path(__file__).with_name("reviewing") / "held_out.toml"
_GOOD = "good"


def main(answers: Annotated[Path, typer.Option(exists=True)] = HELD_OUT) -> None:
    """Each answer takes the place of the demo's own, over the sources that it looked up."""
    configure_logging()
    with TemporaryDirectory() as scratch:
        scores = asyncio.run(_scores(tomllib.loads(answers.read_text("utf-8")), Path(scratch)))
    typer.echo("| Answers | Queued | Scores under a good answer |\n| --- | --- | --- |")
    for label, found in scores.items():
        queued = sum(score <= LOW_SCORE for score in found)
        ranked = "" if label == _GOOD else f"{_ranked_under(found, scores[_GOOD]):.2f}"
        typer.echo(f"| {label} | {queued} of {len(found)} | {ranked} |")


async def _scores(
    answers: dict[str, dict[str, str | list[str]]], data: Path
) -> dict[str, list[int]]:
    scores = defaultdict(list)
    async with demo_in(data) as demo:
        for question, labelled in answers.items():
            for label, texts in labelled.items():
                for answer in [texts] if isinstance(texts, str) else texts:
                    review = await _review(demo, question, answer)
                    # An answer with no score is never queued, which is as good as full marks.
                    scores[label].append(10 if review.score is None else review.score)
                    if (scores[label][-1] <= LOW_SCORE) == (label == _GOOD):
                        typer.echo(f"{label}, {review.score}: {answer} {review.issues}", err=True)
    return scores


async def _review(demo: Demo, question: str, answer: str) -> Review:
    facts, memory = await demo.ask(question)
    turn = memory.model_copy(update={"answer": answer, "outcome": "answered"})
    return score_from_signals([turn], demo.shop, facts.intent, None, "none")


def _ranked_under(bad: Sequence[int], good: Sequence[int]) -> float:
    """The area under the ROC curve: 1 is perfect, and 0.5 is chance."""
    return sum((b < g) + (b == g) / 2 for b in bad for g in good) / (len(bad) * len(good))


if __name__ == "__main__":
    typer.run(main)
