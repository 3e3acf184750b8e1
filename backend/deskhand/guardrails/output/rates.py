"""Checks a price per unit: "$4.60 per 100 g", "$56/kg", "$125 per person"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Evidence, Facts, Offer
from deskhand.guardrails.output.listings import PEOPLE, measures_in
from deskhand.guardrails.output.owners import PriceClaim
from deskhand.guardrails.output.variants import chosen_in, fitting

_ROUNDING = Decimal("0.005")


def is_a_rate(claim: PriceClaim) -> bool:
    per = cue("per_after").match(claim.tail)
    if not per:
        return False
    unit = _unit(claim.tail[per.end() :], claim.sentence.evidence)
    rates = (
        rate
        for facts in claim.products or claim.sentence.evidence.at_hand
        for base, size in unit.items()
        for rate in _rates(claim, facts, base, size)
    )
    return any(abs(rate - claim.amount.value) <= claim.leeway + _ROUNDING for rate in rates)


def _unit(tail: str, evidence: Evidence) -> dict[str, float]:
    if cue("person").match(tail):
        return {PEOPLE: 1}
    unit = re.match(r"([\d.,]*) ?(\w*)", tail)
    return measures_in(f"{unit[1] or 1} {unit[2]}", evidence.vocabulary) if unit else {}


def _rates(claim: PriceClaim, facts: Facts, base: str, size: float) -> Iterator[Decimal]:
    """Where a variant is of that very size, the rate is another's only if that one is named."""
    evidence = claim.sentence.evidence
    if any(_size(offer, base, evidence) == size for offer in facts):
        choice = chosen_in(claim.sentence.lead(claim.amount.start), facts, evidence.vocabulary)
        facts = fitting(facts, choice) if choice else ()
    for offer in facts:
        if offer.price and (whole := _size(offer, base, evidence)):
            yield offer.price * Decimal(size / whole)


def _size(offer: Offer, base: str, evidence: Evidence) -> float | None:
    own = measures_in(", ".join(offer.options.values()), evidence.vocabulary)
    return own.get(base) or evidence.listing_of((offer,)).measures.get(base)
