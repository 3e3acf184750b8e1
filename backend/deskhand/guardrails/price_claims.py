"""Checks the sums of money in a sentence."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import combinations

from deskhand.guardrails.amounts import Amount, amounts_in
from deskhand.guardrails.evidence import Evidence, Facts
from deskhand.guardrails.sentence import Sentence


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_PRICES_WHAT_FOLLOWS = _cue(r"\s*(?:(?:for|gets you|buys|you get)\s+)?(?:(?:the|an?|our)\s+)?")
_TURNS_AWAY = _cue(r"\b(?:while|whereas|vs|versus|compared|others?)\b")
_IN_ORDER = _cue(r"^\s*\||\brespectively\b")
_BOUND_BEFORE = _cue(
    r"(?:\b(?:under|below|over|above|within|than|up to|between(?: \S+ and)?|around"
    r"|budget(?: of| is)?|your|not)|n['’]t|^\W*(?:for|with))\s*$"
)
_BOUND_AFTER = _cue(r"\s*(?:budget|limit|or (?:less|more|under))\b")
_DESCRIBES = _cue(
    r"\b(?:is|are|costs?|priced) (?:all |both |well |just )?"
    r"(?:(under|below|less than)|(over|above|more than)|about|around|roughly) $"
)
_SUM = _cue(r"\b(?:total|together|combined|both|altogether|comes? to|would be)\b")
_MULTIPLE = _cue(r"\b(?:two|three|four|five|six|\d\d?)(?: ?[x×]| of\b| pairs?\b| X| would| cost)")
_COMPARISON = _cue(r"\b(?:more|less|cheaper|dearer|extra|difference|sav(?:e|es|ing))\b")
_DISCOUNT = _cue(r"\b(?:sav(?:e|es|ing|ings)|discount(?:ed)?|reduced|reduction|off)\b")
_REMAINDER = _cue(r"\b(?:leaves?|left|short|spare|away|budget|another|more)\b")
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
    if not amount.value and "free" in evidence.source_text:
        return True
    text, budgets = sentence.prose, _budgets(evidence)
    lead = text[max(0, amount.start - _LEAD) : amount.start]
    is_bound = _BOUND_BEFORE.search(lead) or _BOUND_AFTER.match(text, amount.end)
    return (
        bool(is_bound and amount.value in budgets | evidence.product_amounts)
        or _is_fair_description(lead, amount.value, owners or evidence.at_hand)
        or amount.value in _worked_out(sentence, owners, budgets, evidence)
    )


def _owners(sentence: Sentence, amount: Amount, amounts: Sequence[Amount]) -> list[Facts]:
    """The products that this amount may be the price of. None, if it is said of no one."""
    text, named = sentence.prose, sentence.subjects
    columns = named or sentence.carried
    if _IN_ORDER.search(text) and len(columns) == len(amounts) > 1:
        return [columns[amounts.index(amount)].facts]
    before = [subject for subject in named if subject.end <= amount.start]
    after = named[len(before) :]
    if after and _PRICES_WHAT_FOLLOWS.fullmatch(text, amount.end, after[0].start):
        return [after[0].facts]
    if not before:
        return [subject.facts for subject in (*sentence.carried, *after)]
    if _TURNS_AWAY.search(text, before[-1].end, amount.start):
        return []
    # Names with no price between them share what follows: "A is lighter than B and costs…".
    earlier = [other.end for other in amounts if other.end <= before[-1].start]
    return [subject.facts for subject in before if subject.start >= max(earlier, default=0)]


def _is_fair_description(lead: str, value: Decimal, products: Sequence[Facts]) -> bool:
    """Such as "is under $500" or "is about $350"."""
    match, prices = _DESCRIBES.search(lead), [facts.prices for facts in products if facts.prices]
    if not (match and prices):
        return False
    if match[1] or match[2]:
        return all(min(own) <= value if match[1] else max(own) >= value for own in prices)
    return any(abs(price - value) <= price * _ROUNDING for own in prices for price in own)


def _worked_out(
    sentence: Sentence, owners: Sequence[Facts], budgets: set[Decimal], evidence: Evidence
) -> set[Decimal]:
    """What the arithmetic that the sentence speaks of can come to."""
    text, named = sentence.prose, [subject.facts for subject in sentence.subjects]
    prices = _prices(named) if len(named) > 1 else evidence.product_amounts
    known = sorted(prices | evidence.other_amounts)[:_MOST_OPERANDS]
    results: set[Decimal] = set()
    if _SUM.search(text):
        results |= {sum(group) or Decimal() for n in (2, 3) for group in combinations(known, n)}
    if _MULTIPLE.search(text):
        results |= {price * times for price in _prices(owners) or known for times in range(2, 13)}
    if _COMPARISON.search(text):
        results |= _differences(known, known)
    if _DISCOUNT.search(text):
        results = results.union(
            *(_differences(f.prices, f.prices) for f in owners or evidence.at_hand)
        )
    if _REMAINDER.search(text):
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
