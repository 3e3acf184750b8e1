"""Checks the amounts that do not claim to be exact: "about $350", "under $500", "$20 to $40"."""

from decimal import Decimal
from itertools import pairwise

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.arithmetic import budgets
from deskhand.guardrails.output.evidence import prices_of
from deskhand.guardrails.output.owners import PriceClaim

_NEAR = Decimal("0.02")
_ROUNDED = Decimal("0.05")
_STEPS = (1, 5, 10, 50, 100, 1000)
_LOOSEST_BOUND = 10


def is_rounded(claim: PriceClaim, exact: Decimal) -> bool:
    """Whether it is a fair rounding of this, and is worded as one."""
    value = claim.amount.value
    error = abs(value - exact)
    is_nearest = any(value % step == 0 and error * 2 <= step for step in _STEPS)
    if value % 1 or error > exact * (_ROUNDED if is_nearest else _NEAR):
        return False
    is_ceiling = value > exact and cue("is_under").search(claim.lead)
    return bool(is_ceiling or claim.is_hedged or (is_nearest and _ends_a_range(claim)))


def is_fair_description(claim: PriceClaim) -> bool | None:
    """Such as "is under $500" or "is about $350". None if it is no such thing."""
    sentence = claim.sentence
    products = claim.owners or sentence.evidence.at_hand
    prices = [own for facts in products if (own := prices_of([facts]))]
    if not prices or not sentence.asserts(*claim.span):
        return None
    if sentence.denies(*claim.span):
        return (_is_outside(claim, prices) and _is_natural_bound(claim, prices)) or None
    is_fair = _bounds(claim, prices)
    return None if is_fair and not _is_natural_bound(claim, prices) else is_fair


def _ends_a_range(claim: PriceClaim) -> bool:
    amounts, prose = claim.sentence.amounts, claim.sentence.prose
    for low, high in pairwise(amounts[max(0, claim.index - 1) : claim.index + 2]):
        joint = prose[low.end : high.start]
        is_between = cue("between").search(claim.sentence.lead(low.start))
        if low.value < high.value and cue("listed" if is_between else "range").fullmatch(joint):
            return True
    return False


def _is_outside(claim: PriceClaim, prices: list[set[Decimal]]) -> bool:
    """As in "nothing under $300" or "neither costs more than $500"."""
    value = claim.amount.value
    if cue("ceiling").search(claim.lead):
        return value <= min(map(min, prices))
    return bool(cue("floor").search(claim.lead)) and value >= max(map(max, prices))


def _is_natural_bound(claim: PriceClaim, prices: list[set[Decimal]]) -> bool:
    """A round figure or the shopper's. A true "under $37.77" would still read as a price."""
    value, highest = claim.amount.value, max(map(max, prices))
    is_round = value % 5 == 0 or any(0 <= value - p < 1 for own in prices for p in own)
    is_whole = value % 1 == 0 and value <= highest * _LOOSEST_BOUND
    return (is_round and is_whole) or value in budgets(claim.sentence.evidence)


def _bounds(claim: PriceClaim, prices: list[set[Decimal]]) -> bool | None:
    value, lead, sentence = claim.amount.value, claim.lead, claim.sentence
    holds = all if cue("several").search(lead) else any
    if cue("is_under").search(lead):
        return holds(min(own) <= value for own in prices)
    if cue("is_over").search(lead):
        return holds(max(own) >= value for own in prices) or None
    is_ceiling = cue("ceiling").search(lead) and not cue("fee").search(sentence.prose)
    return (is_ceiling and holds(min(own) <= value for own in prices)) or None
