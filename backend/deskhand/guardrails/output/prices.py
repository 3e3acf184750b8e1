"""Checks the sums of money in a sentence."""

import re
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.arithmetic import budgets, is_worked_out
from deskhand.guardrails.output.estimates import is_fair_description, is_rounded
from deskhand.guardrails.output.evidence import earlier_prices_of, prices_of
from deskhand.guardrails.output.fees import is_stated
from deskhand.guardrails.output.owners import PriceClaim
from deskhand.guardrails.output.rates import is_a_rate
from deskhand.guardrails.output.sentence import Sentence

_CLOCK_TIME = re.compile(r"[012]?\d\.[03]0")


def amounts_are_true(sentence: Sentence) -> bool:
    claims = (PriceClaim(sentence, index) for index in range(len(sentence.amounts)))
    slang = cue("money_slang").finditer(sentence.prose)
    return all(map(_is_true, claims)) and all(sentence.quotes(*said.span()) for said in slang)


def _is_true(claim: PriceClaim) -> bool:
    amount, evidence = claim.amount, claim.sentence.evidence
    if _is_of_an_invention(claim):
        return False
    if amount.may_be_in(evidence.business.currency) and _is_in_records(claim):
        return True
    return is_stated(claim) or _is_no_money(claim) or claim.sentence.quotes(*claim.span)


def _is_in_records(claim: PriceClaim) -> bool:
    if _is_price(claim) or is_a_rate(claim):
        return True
    is_fair = is_fair_description(claim)
    return _is_shoppers_own(claim) or is_worked_out(claim) if is_fair is None else is_fair


def _is_price(claim: PriceClaim) -> bool:
    owners = claim.owners
    if len(owners) > 1 and claim.name_before and cue("total").search(claim.gap):
        return False
    if claim.is_of_each:
        return all(_is_among(claim, prices_of([facts])) for facts in owners)
    products = claim.candidates
    return _is_among(claim, prices_of(products)) or (
        _is_among(claim, earlier_prices_of(products)) and _is_called_earlier(claim)
    )


def _is_among(claim: PriceClaim, prices: set[Decimal]) -> bool:
    return claim.amount.value in prices or any(is_rounded(claim, price) for price in prices)


def _is_called_earlier(claim: PriceClaim) -> bool:
    previous = claim.previous
    if previous and claim.lead.strip() in ("–", "-"):
        claim = previous
    return bool(cue("before_sale").search(claim.lead) or cue("before_sale_after").match(claim.tail))


def _is_shoppers_own(claim: PriceClaim) -> bool:
    """Their budget, or a figure that is being denied, but never one that the reply agrees to."""
    value, sentence = claim.amount.value, claim.sentence
    is_yours = cue("yours").search(claim.lead) or cue("yours_after").match(claim.tail)
    if _is_granted(claim):
        return False
    is_offered = claim.name_after or is_yours
    is_estimate = claim.name_before and cue("is_about").search(claim.lead)
    is_too_low = value < min(prices_of(claim.owners), default=0)
    if is_too_low and (is_offered or is_estimate) and not sentence.denies(*claim.span):
        return False
    if cue("bound").search(claim.lead) or cue("bound_after").match(claim.tail):
        return value in budgets(sentence.evidence) | prices_of(sentence.evidence.retrieved)
    is_a_price = cue("offered").search(claim.lead) or cue("assent").search(sentence.prose)
    is_aside = cue("enough_after").match(claim.tail) or not is_a_price
    return bool(is_aside) and value in sentence.evidence.typed_amounts


def _is_granted(claim: PriceClaim) -> bool:
    is_said = claim.sentence.affirms(*claim.span)
    is_budget = cue("budget_after").match(claim.tail)
    return bool(is_said and cue("grants").search(claim.lead) and not is_budget)


def _is_of_an_invention(claim: PriceClaim) -> bool:
    """A real price is no excuse for a name that the shop has never heard of."""
    name = cue("proper_name").search(claim.lead)
    if not name or claim.name_after or not cue("last_one_costs").fullmatch(claim.lead, name.end()):
        return False
    sources = list(claim.sentence.evidence.shops_own)
    words = name[0].split()[1:]
    # "Sale Price" is a label, but "Ridge Tent" has a word of a product's name.
    titles = {word for s in sources if s.kind == "product" for word in s.title.split()}
    is_unknown = not all(any(source.holds(word) for source in sources) for word in words)
    return is_unknown and not titles.isdisjoint(words)


def _is_no_money(claim: PriceClaim) -> bool:
    """A bare figure that a source has as something else, such as a weight."""
    amount = claim.amount
    if amount.is_sure:
        return False
    number = re.findall(r"\d[\d.,]*\d|\d", claim.sentence.prose[amount.start : amount.end])[0]
    if number.isdigit() and not amount.currencies and cue("is_only").search(claim.lead):
        return False
    if _CLOCK_TIME.fullmatch(number) and not (claim.owners or claim.sentence.evidence.at_hand):
        return True
    return any(
        source.holds(written) and all(stated.value != amount.value for stated, _ in source.amounts)
        for source in claim.sentence.evidence.shops_own
        for written in (number, number.replace(",", "."))
    )
