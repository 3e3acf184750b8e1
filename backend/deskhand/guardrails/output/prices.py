"""Checks the sums of money in a sentence."""

import re
from collections.abc import Iterator
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.arithmetic import budgets, is_worked_out
from deskhand.guardrails.output.evidence import earlier_prices_of, prices_of
from deskhand.guardrails.output.owners import PriceClaim
from deskhand.guardrails.output.sentence import Sentence

_ROUNDING = Decimal("0.02")
_LOOSEST_BOUND = 10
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
    return _is_stated(claim) or _is_no_money(claim) or claim.sentence.quotes(*claim.span)


def _is_in_records(claim: PriceClaim) -> bool:
    if _is_price(claim):
        return True
    is_fair = _is_fair_description(claim)
    return _is_shoppers_own(claim) or is_worked_out(claim) if is_fair is None else is_fair


def _is_price(claim: PriceClaim) -> bool:
    value, owners = claim.amount.value, claim.owners
    if len(owners) > 1 and claim.name_before and cue("total").search(claim.gap):
        return False
    if claim.is_of_each:
        return all(value in prices_of([facts]) for facts in owners)
    products = claim.candidates
    return value in prices_of(products) or (
        value in earlier_prices_of(products) and _is_called_earlier(claim)
    )


def _is_called_earlier(claim: PriceClaim) -> bool:
    previous = claim.previous
    if previous and claim.lead.strip() in ("–", "-"):
        claim = previous
    return bool(cue("before_sale").search(claim.lead) or cue("before_sale_after").match(claim.tail))


def _is_fair_description(claim: PriceClaim) -> bool | None:
    """Such as "is under $500" or "is about $350". None if it is no such thing."""
    value, lead, sentence = claim.amount.value, claim.lead, claim.sentence
    products = claim.owners or sentence.evidence.at_hand
    prices = [own for facts in products if (own := prices_of([facts]))]
    if not prices or not sentence.asserts(*claim.span):
        return None
    is_near = any(abs(price - value) <= price * _ROUNDING for own in prices for price in own)
    if is_near and cue("is_about").search(lead):
        return True
    if sentence.denies(*claim.span):
        return None
    is_fair = _bounds(claim, prices)
    return None if is_fair and not _is_natural_bound(claim, prices) else is_fair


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
    return bool(is_aside) and any(
        typed.value == value for s in sentence.evidence.of("shopper") for typed, _ in s.amounts
    )


def _is_granted(claim: PriceClaim) -> bool:
    sentence = claim.sentence
    is_said = sentence.asserts(*claim.span) and not sentence.denies(*claim.span)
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


def _is_stated(claim: PriceClaim) -> bool:
    """An amount from an article or order, unless it is passed off as a product's price."""
    evidence = claim.sentence.evidence
    statements = list(_statements_of(claim))
    if not statements or _is_another_fee(claim):
        return False
    if not (claim.owners or evidence.at_hand):
        return True
    purpose = _purpose(claim)
    stated = evidence.topics_of(" ".join(statements))
    return bool(cue("fee").search(purpose) or evidence.topics_of(purpose) & stated)


def _is_another_fee(claim: PriceClaim) -> bool:
    """In "express is $5", the words fit what an article says of another amount better."""
    subject = cue("fee_is").search(claim.lead)
    if not subject or claim.owners or not claim.amount.value:
        return False
    evidence = claim.sentence.evidence
    words = evidence.topics_of(cue("fee_in_general").sub(" ", subject[0]))
    own: set[str] = set()
    others: list[set[str]] = []
    for source in evidence.shops_own if words else ():
        for stated, statement in source.amounts:
            if stated.value == claim.amount.value:
                own |= words & evidence.topics_of(f"{source.title} {statement}")
            elif source.kind == "article":
                others.append(words & evidence.topics_of(statement[: stated.start]))
    return words != own and words in others


def _statements_of(claim: PriceClaim) -> Iterator[str]:
    amount = claim.amount
    for source in claim.sentence.evidence.shops_own:
        if not amount.value:
            yield from source.about(cue("free"))
        for stated, statement in source.amounts:
            currencies = amount.currencies and stated.currencies
            is_same = not currencies or amount.currencies & stated.currencies
            if is_same and (stated.value == amount.value or _is_rounded(claim, stated.value)):
                yield statement


def _is_rounded(claim: PriceClaim, exact: Decimal) -> bool:
    """ "About $13" or "under $13", of $12.99."""
    excess = claim.amount.value - exact
    if abs(excess) > exact * _ROUNDING:
        return False
    is_ceiling = excess > 0 and cue("is_under").search(claim.lead)
    return bool(is_ceiling or cue("is_about").search(claim.lead))


def _purpose(claim: PriceClaim) -> str:
    """The words that say what the amount is for."""
    sentence, name = claim.sentence, claim.name_before
    attached = cue("attached_after").match(claim.tail)
    after = attached[0] if attached else ""
    if name is None:
        is_bare = not sentence.evidence.topics_of(claim.gap)
        return f"{sentence.previous if is_bare else ''} {claim.gap} {after}"
    first = sentence.subjects[0]
    is_oblique = cue("oblique").search(sentence.lead(first.start))
    return f"{sentence.lead(first.start) if is_oblique else ''} {claim.gap} {after}"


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
