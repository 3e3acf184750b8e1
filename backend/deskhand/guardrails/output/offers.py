"""Checks "free" and "50% off"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.amounts import amounts_in
from deskhand.guardrails.output.evidence import Evidence, Facts, prices_of
from deskhand.guardrails.output.sentence import NAME, Sentence

_NEAR_WORDS = 4
_ROUNDING = 3


def offers_are_true(sentence: Sentence) -> bool:
    return all(_is_free(sentence, *at) for at in _claims(sentence, "free")) and all(
        _is_reduced(sentence, *at) for at in _claims(sentence, "percent_off")
    )


def _claims(sentence: Sentence, kind: str) -> Iterator[tuple[int, int]]:
    for match in cue(kind).finditer(sentence.prose):
        at = match.span()
        if sentence.asserts(*at) and not sentence.denies(at[0], at[0]) and not sentence.quotes(*at):
            yield at


def _is_free(sentence: Sentence, start: int, end: int) -> bool:
    evidence = sentence.evidence
    if products := _said_of(sentence, start, end):
        return Decimal() in prices_of(products)
    free = [said for source in evidence.shops_own for said in source.about(cue("free"))]
    gratis, topics = evidence.topics_of(" ".join(free)), _topics(sentence, start, end)
    if not free or topics & (_charged_for(evidence) - gratis):
        return False
    if _drops_the_minimum(sentence, free):
        return False
    if not sentence.subjects and _repeats_the_terms(sentence, end, free):
        return True
    about = evidence.topics_of(cue("free").sub("", f"{sentence.previous} {sentence.prose}"))
    return bool((topics or about) & gratis) or not about


def _drops_the_minimum(sentence: Sentence, free: list[str]) -> bool:
    """ "Free on all orders", where the statement that is most like it has a minimum."""
    rest, is_unconditional = cue("unconditional").subn("", sentence.prose)
    if not is_unconditional or sentence.money or cue("conditional").search(sentence.prose):
        return False
    topics_of = sentence.evidence.topics_of
    topics = topics_of(cue("free").sub("", rest))
    likeness = [(len(topics & topics_of(said)), bool(cue("minimum").search(said))) for said in free]
    return all(max(likeness))


def _repeats_the_terms(sentence: Sentence, end: int, free: list[str]) -> bool:
    """As in "free over $50", where an article has the same threshold."""
    threshold = next((amount for amount in sentence.money if amount.start >= end), None)
    stated = {amount.value for said in free for amount in amounts_in(said)}
    if threshold is None or threshold.value not in stated:
        return False
    return len(sentence.prose[end : threshold.start].split()) == 1


def _is_reduced(sentence: Sentence, start: int, end: int) -> bool:
    evidence, percent = sentence.evidence, _percent(sentence.prose[start:end])
    named = [subject.facts for subject in sentence.subjects if subject.start < start][-1:]
    for facts in named or sentence.carried or evidence.at_hand:
        cuts = (100 - 100 * o.price / o.earlier_price for o in facts if o.price and o.earlier_price)
        if any(abs(cut - percent) <= _ROUNDING for cut in cuts):
            return True
    offered = [
        said
        for source in evidence.shops_own
        for said in source.about(cue("percent_off"))
        if any(_percent(match[0]) == percent for match in cue("percent_off").finditer(said))
    ]
    # A discount for students is not everyone's.
    terms = evidence.topics_of(cue("percent_off").sub("", cue("discount").sub("", sentence.prose)))
    is_qualified = terms & evidence.topics_of(" ".join(offered))
    return bool(offered and (is_qualified or not (named or sentence.carried)))


def _percent(claim: str) -> Decimal:
    """With no number, it is "half price"."""
    number = re.search(r"\d+(?:[.,]\d+)?", claim)
    return Decimal(number[0].replace(",", ".") if number else 50)


def _said_of(sentence: Sentence, start: int, end: int) -> list[Facts]:
    """The products that are themselves called free."""
    lead, tail = sentence.lead(start, sentence.clause(start, end)[0]), sentence.prose[end:]
    if tail.lstrip().startswith(NAME):
        return [next(s.facts for s in sentence.subjects if s.start >= end)]
    link = cue("of_a_product").search(lead)
    if not link or (re.match(r" [^\W\d]", tail) and not cue("ends_price_after").match(tail)):
        return []
    before = [subject for subject in sentence.subjects if subject.start < start]
    if before and link[0].startswith(NAME):
        is_oblique = cue("oblique").search(sentence.lead(before[-1].start))
        return [] if is_oblique else [before[-1].facts]
    is_of_service = before or cue("fee").search(f"{sentence.previous} {sentence.prose}")
    return [] if is_of_service or sentence.is_row else sentence.carried


def _topics(sentence: Sentence, start: int, end: int) -> set[str]:
    """Those of "overnight shipping is free" or "free overnight shipping"."""
    tail = sentence.prose[end : end + 40]
    if not cue("ends_price_after").match(tail) and (noun := cue("noun_after").match(tail)):
        return sentence.evidence.topics_of(noun[0])
    lead = sentence.lead(start, 0 if sentence.is_row else sentence.clause(start, end)[0])
    lead = re.split(r"\d", lead)[-1]
    return sentence.evidence.topics_of(" ".join(lead.split()[-_NEAR_WORDS:]))


def _charged_for(evidence: Evidence) -> set[str]:
    leads = (said[: a.start] for source in evidence.of("article") for a, said in source.amounts)
    return evidence.topics_of(" ".join(leads))
