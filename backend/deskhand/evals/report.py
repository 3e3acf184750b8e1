"""The results of a run, and how they differ from another's."""

from datetime import datetime
from math import comb
from statistics import fmean
from typing import Literal

from deskhand.evals.cases import Case
from deskhand.evals.seen import Seen
from deskhand.kit.camel import CamelModel

Change = Literal["broke", "fixed", "changed", "new", "gone"]


class Check(CamelModel):
    name: str
    passed: bool
    expected: str
    actual: str
    score: float | None = None
    """Only ADK's two have one. For them it is the case's average that decides."""


class TurnResult(CamelModel):
    query: str
    seen: Seen
    checks: list[Check]


class Score(CamelModel):
    value: float
    threshold: float
    passed: bool


class Attempt(CamelModel):
    scores: dict[str, Score]
    turns: list[TurnResult]

    def failures(self) -> list[Check]:
        return [check for turn in self.turns for check in self.failures_in(turn)]

    def failures_in(self, turn: TurnResult) -> list[Check]:
        """A turn's low score is one only if the case's average is under the threshold too."""
        good_enough = {name for name, score in self.scores.items() if score.passed}
        return [check for check in turn.checks if not (check.passed or check.name in good_enough)]


class CaseResult(Attempt):
    """Its scores and turns are those of its first failure, or else of its first attempt."""

    file: str
    name: str
    passed: bool
    repeats: int
    passes: int
    seconds: float


class Report(CamelModel):
    business: str
    model: str | None
    started_at: datetime
    seconds: float
    passed: int
    failed: int
    pass_k: dict[int, float]
    """By k, the chance that k attempts at a case all pass."""
    cases: list[CaseResult]


def pass_k(results: list[CaseResult]) -> dict[int, float]:
    """For each k, over the cases that were tried that often."""
    return {
        k: fmean(comb(r.passes, k) / comb(r.repeats, k) for r in results if r.repeats >= k)
        for k in range(1, max(result.repeats for result in results) + 1)
    }


class Difference(CamelModel):
    file: str
    name: str
    change: Change
    """One that has `changed` has the same result, with another answer or other tool calls."""


def comparable(before: Report, found: list[Case], run: list[Case], *, is_whole: bool) -> Report:
    """Without the cases that a run leaves out. Only the whole suite shows that one is gone."""
    kept, played = ({(c.file, c.name) for c in cases} for cases in (found, run))
    wanted = played | ({(c.file, c.name) for c in before.cases} - kept if is_whole else set())
    cases = [c for c in before.cases if (c.file, c.name) in wanted]
    return before.model_copy(update={"cases": cases})


def compare(before: Report, after: Report) -> list[Difference]:
    old, new = ({(c.file, c.name): c for c in report.cases} for report in (before, after))
    changes = {key: change_between(old.get(key), new.get(key)) for key in new | old}
    return [
        Difference(file=file, name=name, change=change)
        for (file, name), change in changes.items()
        if change
    ]


def change_between(old: CaseResult | None, new: CaseResult | None) -> Change | None:
    if old is None or new is None:
        return "gone" if old else "new"
    if old.passed != new.passed:
        return "fixed" if new.passed else "broke"
    before, after = ([(t.seen.answer, t.seen.tool_calls) for t in c.turns] for c in (old, new))
    return None if before == after else "changed"
