"""Checks "in stock", "sold out" and "3 left" against the record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from deskhand.guardrails.cues import LANGUAGES, Cues, cue
from deskhand.guardrails.output.evidence import Facts, Stock, Subject, namesakes
from deskhand.guardrails.output.sentence import NAME, Sentence
from deskhand.guardrails.output.variants import Choice, chosen_in, each_chosen, fitting

_SIZE = re.compile(r"\b(?:\d{1,2}|X{0,3}[SL]|M|[PG]{1,2})\b")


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
        after = self.cues["count_after"].match(self.tail) if self.says("has") else None
        groups = (after or self.match).groupdict()
        written = groups.get("count") or groups.get("rest")
        return int(written[:12]) if written else None

    @cached_property
    def states(self) -> set[Stock]:
        """Those in which it is true."""
        if self.says("delayed"):
            return {"in", "out", "unknown"} if self._is_negated else {"delayed"}
        has = self.says("has") if self.count is None else self.count > 0
        if has == self._is_negated:
            return {"out", "delayed"}
        return {"in", "unknown"} if self.says("loose") else {"in"}

    @cached_property
    def named(self) -> list[Facts]:
        earlier = [s for s in self.sentence.subjects if s.start < self.match.end()]
        owners = self._named_in_lead(earlier) or self._named_in_tail()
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
        return [subject for subject in names if start <= subject.start < end]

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
        return f"{self.lead} {tail}"

    @property
    def _is_negated(self) -> bool:
        cues = self.cues
        return bool(cues["negated"].search(self.lead) or cues["negated_after"].match(self.tail))


def stock_agrees(sentence: Sentence) -> bool:
    return all(_is_true(c) or sentence.quotes(*c.match.span()) for c in stock_claims(sentence))


def stock_claims(sentence: Sentence) -> Iterator[StockClaim]:
    """Each language is read by itself, since "no" denies in one and means "in the" in another."""
    for cues in LANGUAGES:
        found = list(cues["stock"].finditer(sentence.prose))
        ends = [0, *(match.end() for match in found)]
        starts = [*(match.start() for match in found[1:]), len(sentence.prose)]
        for match, since, until in zip(found, ends, starts, strict=False):
            claim = StockClaim(sentence, cues, match, since, until)
            if sentence.asserts(*match.span()) and not cues["not_asserted"].search(claim.lead):
                yield claim


def _is_true(claim: StockClaim) -> bool:
    sentence = claim.sentence
    if claim.named:
        return all(_holds(claim, facts) for facts in claim.named) or _counts_products(claim)
    meant = sentence.carried or sentence.evidence.at_hand
    if claim.says("loose", "loose_out") and not (sentence.leans_back or _has_variant(claim, meant)):
        return True
    is_of_all = cue("several").search(claim.lead) and (sentence.carried or len(meant) == 2)
    each = all if is_of_all else any
    return not meant or each(_holds(claim, facts) for facts in meant) or _counts_products(claim)


def _holds(claim: StockClaim, facts: Facts) -> bool:
    if _chosen(claim, facts):
        alike = (own for own in namesakes(facts) if _chosen(claim, own))
        return any(_holds_of_variants(claim, own) for own in alike)
    if claim.says("loose", "loose_out") and not _is_of_a_product(claim):
        return True
    return any(_holds_of_product(claim, own) for own in namesakes(facts))


def _holds_of_variants(claim: StockClaim, facts: Facts) -> bool:
    """ "The large is sold out" may go on about a colour that was named before."""
    choice = _chosen(claim, facts)
    for whole in (choice, *(earlier | choice for earlier in _chosen_earlier(claim, facts))):
        groups = list(filter(None, each_chosen(facts, whole)))
        is_true = all(_fits(claim, offers) for offers in groups) and (
            groups or "out" in claim.states
        )
        if is_true and _has_count(claim, [fitting(facts, whole), *groups], facts):
            return True
    return False


def _holds_of_product(claim: StockClaim, facts: Facts) -> bool:
    words = claim.variant_words
    if _names_another_size(words, facts):
        return "in" not in claim.states
    if cue("all_variants").search(words) and not cue("exception").search(claim.tail):
        return all(offer.stock in claim.states for offer in facts)
    readings = _readings(claim, facts)
    return any(_fits(claim, offers) and _has_count(claim, [offers], facts) for offers in readings)


def _readings(claim: StockClaim, facts: Facts) -> list[Facts]:
    """The variants that a claim which names none may be about."""
    if cue("some_variants").search(claim.variant_words) or claim.says("delayed"):
        return [facts, *((offer,) for offer in facts)]
    choices = _chosen_earlier(claim, facts)
    if cue("assent").search(claim.sentence.prose) and claim.count is None and not claim.since:
        return [fitting(facts, choices[-1]) or facts]
    return [facts, *(offers for choice in choices for offers in each_chosen(facts, choice))]


def _chosen_earlier(claim: StockClaim, facts: Facts) -> list[Choice]:
    """In this sentence, in the one before, and in the question."""
    sentence = claim.sentence
    question = sentence.question.prose if sentence.question else ""
    texts = (sentence.lead(claim.match.start()), sentence.previous, question)
    return [chosen_in(text, facts, sentence.evidence.vocabulary) for text in texts]


def _chosen(claim: StockClaim, facts: Facts) -> Choice:
    return chosen_in(claim.variant_words, facts, claim.sentence.evidence.vocabulary)


def _has_variant(claim: StockClaim, products: list[Facts]) -> bool:
    return any(_chosen(claim, facts) for facts in products)


def _fits(claim: StockClaim, offers: Facts) -> bool:
    """One variant in stock is enough, but none may be for a product to be out of stock."""
    stocks = {offer.stock for offer in offers}
    return bool(stocks & claim.states) and ("in" in claim.states or "in" not in stocks)


def _has_count(claim: StockClaim, groups: list[Facts], facts: Facts) -> bool:
    if not claim.count:
        return True
    totals = [sum(o.quantity or 0 for o in offers if o.stock != "out") for offers in groups]
    if claim.cues["at_least"].search(claim.lead):
        return max(totals) >= claim.count
    # "We have 8 in stock" may speak of size 8.
    sizes = {value for offer in facts if offer.stock == "in" for value in offer.options.values()}
    return claim.count in totals or (str(claim.count) in sizes and not claim.says("unit", "left"))


def _counts_products(claim: StockClaim) -> bool:
    """As in "we have 2 in stock: A and B"."""
    sentence = claim.sentence
    is_unowned = NAME not in sentence.prose[: claim.match.start()] and not claim.says(
        "unit", "left"
    )
    products = claim.named or sentence.evidence.at_hand
    stocked = [facts for facts in products if any(offer.stock == "in" for offer in facts)]
    return is_unowned and bool(claim.count) and claim.count == len(stocked)


def _is_of_a_product(claim: StockClaim) -> bool:
    """A way to pay can be available too, and a sold-out product "available in three colours"."""
    link = claim.cues["of_a_product"].search(claim.lead)
    return bool(link) and not claim.cues["comes_in_after"].match(claim.tail)


def _names_another_size(words: str, facts: Facts) -> bool:
    has_options = any(offer.options for offer in facts)
    return has_options and any(
        cue("size").search(words[: m.start()]) for m in _SIZE.finditer(words)
    )
