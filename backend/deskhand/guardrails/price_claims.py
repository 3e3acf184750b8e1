"""Checks the sums of money in a sentence."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import combinations

from deskhand.guardrails.amounts import Amount, amounts_in
from deskhand.guardrails.cues import cue
from deskhand.guardrails.evidence import Evidence, Facts
from deskhand.guardrails.sentence import Sentence

_ROUNDING = Decimal("0.02")
_MOST_OPERANDS = 24
_LEAD = 50


def amounts_are_sourced(sentence: Sentence, evidence: Evidence) -> bool:
    if not any(amounts_in(sentence.text)):
        return True
    amounts = list(amounts_in(sentence.prose))
    return all(_is_sourced(sentence, amount, amounts, evidence) for amount in amounts)


def _is_sourced(
    sentence: Sentence, amount: Amount, amounts: Sequence[Amount], evidence: Evidence
) -> bool:
    owners = _owners(sentence, amount, amounts)
    prices = _prices(owners) if owners else evidence.product_amounts
    if amount.value in prices or amount.value in evidence.other_amounts:
        return True
    if not amount.value and cue("free").search(evidence.source_text):
        return True
    text, budgets = sentence.prose, _budgets(evidence)
    lead = text[max(0, amount.start - _LEAD) : amount.start]
    is_bound = cue("bound_before").search(lead) or cue("bound_after").match(text, amount.end)
    return (
        bool(is_bound and amount.value in budgets | evidence.product_amounts)
        or _is_fair_description(lead, amount.value, owners or evidence.at_hand)
        or amount.value in _worked_out(sentence, owners, budgets, evidence)
    )


def _owners(sentence: Sentence, amount: Amount, amounts: Sequence[Amount]) -> list[Facts]:
    """The products that this amount may be the price of. None, if it is said of no one."""
    text, named = sentence.prose, sentence.subjects
    columns = named or sentence.carried
    if cue("in_order").search(text) and len(columns) == len(amounts) > 1:
        return [columns[amounts.index(amount)].facts]
    before = [subject for subject in named if subject.end <= amount.start]
    after = named[len(before) :]
    if after and cue("prices_what_follows").fullmatch(text, amount.end, after[0].start):
        return [after[0].facts]
    if not before:
        return [subject.facts for subject in (*sentence.carried, *after)]
    if cue("turns_away").search(text, before[-1].end, amount.start):
        return []
    # Names with no price between them share what follows: "A is lighter than B and costs…".
    earlier = [other.end for other in amounts if other.end <= before[-1].start]
    return [subject.facts for subject in before if subject.start >= max(earlier, default=0)]


def _is_fair_description(lead: str, value: Decimal, products: Sequence[Facts]) -> bool:
    """Such as "is under $500" or "is about $350"."""
    prices = [facts.prices for facts in products if facts.prices]
    if prices and cue("is_under").search(lead):
        return all(min(own) <= value for own in prices)
    if prices and cue("is_over").search(lead):
        return all(max(own) >= value for own in prices)
    is_near = any(abs(price - value) <= price * _ROUNDING for own in prices for price in own)
    return is_near and cue("is_about").search(lead) is not None


def _worked_out(
    sentence: Sentence, owners: Sequence[Facts], budgets: set[Decimal], evidence: Evidence
) -> set[Decimal]:
    """What the arithmetic that the sentence speaks of can come to."""
    text, named = sentence.prose, [subject.facts for subject in sentence.subjects]
    prices = _prices(named) if len(named) > 1 else evidence.product_amounts
    known = sorted(prices | evidence.other_amounts)[:_MOST_OPERANDS]
    results: set[Decimal] = set()
    if cue("sum").search(text):
        results |= {sum(group) or Decimal() for n in (2, 3) for group in combinations(known, n)}
    if cue("multiple").search(text):
        results |= {price * times for price in _prices(owners) or known for times in range(2, 13)}
    if cue("comparison").search(text):
        results |= _differences(known, known)
    if cue("discount").search(text):
        results = results.union(
            *(_differences(f.prices, f.prices) for f in owners or evidence.at_hand)
        )
    if cue("remainder").search(text):
        results |= _differences(known, budgets | evidence.other_amounts)
    return results


def _budgets(evidence: Evidence) -> set[Decimal]:
    bare = re.findall(r"(?<![\w.])[0-9]{1,7}\b", evidence.shopper_text)
    return {said.value for said in amounts_in(evidence.shopper_text)} | set(map(Decimal, bare))


def _differences(these: Iterable[Decimal], those: Iterable[Decimal]) -> set[Decimal]:
    others = list(those)
    return {abs(one - other) for one in these for other in others if one != other}


def _prices(products: Iterable[Facts]) -> set[Decimal]:
    return {price for facts in products for price in facts.prices}
