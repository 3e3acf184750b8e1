"""Reads what a sentence says of stock, and of which products."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from deskhand.guardrails.cues import LANGUAGES, Cues, cue
from deskhand.guardrails.output.descriptions import hinted_at
from deskhand.guardrails.output.evidence import Facts, Stock, Subject
from deskhand.guardrails.output.sentence import NAME, Sentence


@dataclass(frozen=True)
class StockClaim:
    sentence: Sentence
    cues: Cues
    match: re.Match[str]
    since: int
    """Where the claim before this one ends."""
    until: int
    """Where the next one starts."""

    def says(self, *groups: str) -> bool:
        return any(self.match.groupdict().get(group) for group in groups)

    @property
    def is_asserted(self) -> bool:
        if self.says("orderable") and (self._is_negated or self._is_for_later):
            return False
        is_excused = self.cues["not_asserted"].search(self.lead)
        return self.sentence.asserts(*self.match.span()) and not is_excused

    @cached_property
    def bounds(self) -> tuple[int, int]:
        start, end = self.sentence.clause(*self.match.span())
        return max(start, self.since), min(end, self.until)

    @cached_property
    def lead(self) -> str:
        return self.sentence.prose[self.bounds[0] : self.match.start()]

    @cached_property
    def tail(self) -> str:
        """Up to the next claim, or to the end of the brackets that this one is in."""
        tail = self.sentence.prose[self.match.end() : self.until]
        before = self.sentence.lead(self.match.start())
        return tail.partition(")")[0] if before.rfind("(") > before.rfind(")") else tail

    @cached_property
    def count(self) -> int | None:
        if self.says("last"):
            return int(re.sub(r"\D", "", self.match[0])[:12] or 1)
        after = self.cues["count_after"].match(self.tail) if self.says("has") else None
        groups = (after or self.match).groupdict()
        written = groups.get("count") or groups.get("rest")
        return int(written[:12]) if written else None

    @cached_property
    def states(self) -> set[Stock]:
        """Those in which it is true."""
        if self.says("delayed"):
            return {"in", "out", "unknown"} if self._is_negated else {"delayed"}
        if self.says("orderable"):
            return {"in", "delayed", "unknown"}
        has = self.says("has") if self.count is None else self.count > 0
        if has == self._is_negated:
            return {"out", "delayed"}
        return {"in", "unknown"} if self.says("loose") else {"in"}

    @cached_property
    def named(self) -> list[Facts]:
        earlier = [s for s in self.sentence.subjects if s.start < self.match.end()]
        owners = [subject for subject in earlier if subject.start >= self.match.start()]
        owners = owners or self._named_in_lead(earlier) or self._named_in_tail()
        hinted = hinted_at(self.lead, earlier, self.sentence.evidence) if self.since else []
        if len(hinted) == 1 and not owners:
            return hinted
        owners = owners or self._uncompared(earlier)[-1:] or earlier[-1:]
        return [subject.facts for subject in owners]

    def _named_in_lead(self, earlier: list[Subject]) -> list[Subject]:
        names = [subject for subject in earlier if subject.start >= self.bounds[0]]
        own = self._uncompared(names)
        if self.cues["plural"].search(self.lead):
            return own
        is_of_last = self.cues["of_a_product"].match(self.lead, self.lead.rfind(NAME))
        return own[-1:] if is_of_last else own[:1]

    def _uncompared(self, names: list[Subject]) -> list[Subject]:
        return [s for s in names if not cue("compared").search(self.sentence.lead(s.start))]

    def _named_in_tail(self) -> list[Subject]:
        """As in "sold out: A and B"."""
        start, tail = self.match.end(), self.cues["exception"].split(self.tail)[0]
        end = start + len(tail) if tail.startswith(":") else min(start + len(tail), self.bounds[1])
        names = () if self.sentence.is_row else self.sentence.subjects
        named = [subject for subject in names if start <= subject.start < end]
        is_one_count = self.says("unit", "rest") and not self.cues["in_all"].search(tail)
        return named[:1] if is_one_count else named

    @cached_property
    def variant_words(self) -> str:
        """Those around the claim, with the list that may follow it."""
        tail = self.tail
        if self.says("has") and (counted := self.cues["count_after"].match(tail)):
            tail = tail[counted.end() :]
        if self.until < len(self.sentence.prose):
            tail = tail[: max(0, self.bounds[1] - self.match.end())]
            tail = "" if self.bounds[1] == self.until else tail
        if NAME not in self.lead and tail.count(NAME) == 1 and self.count:
            tail = tail.replace(NAME, "")
        tail = re.split(rf"[;{NAME}]|{self.cues['exception'].pattern}", tail, flags=re.I)[0]
        return f"{self.lead} {self.match['unit'] or ''} {tail}"

    @property
    def _is_for_later(self) -> bool:
        return self.cues["later"].search(self.sentence.prose) is not None

    @property
    def _is_negated(self) -> bool:
        cues = self.cues
        return bool(cues["negated"].search(self.lead) or cues["negated_after"].match(self.tail))


def stock_claims(sentence: Sentence) -> Iterator[StockClaim]:
    """Each language is read by itself, since "no" denies in one and means "in the" in another."""
    for cues in LANGUAGES:
        found = list(cues["stock"].finditer(sentence.prose))
        ends = [0, *(match.end() for match in found)]
        starts = [*(match.start() for match in found[1:]), len(sentence.prose)]
        for match, since, until in zip(found, ends, starts, strict=False):
            claim = StockClaim(sentence, cues, match, since, until)
            if claim.is_asserted:
                yield claim
