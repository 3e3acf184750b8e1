"""Checks "in stock", "sold out" and "3 left" against the record."""

import re

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Facts, distinct, namesakes, units_of
from deskhand.guardrails.output.sentence import NAME, Sentence
from deskhand.guardrails.output.stock_claims import StockClaim, stock_claims
from deskhand.guardrails.output.variants import Choice, chosen_in, each_chosen, fitting

_SIZE = re.compile(r"\b(?:\d{1,2}|X{0,3}[SL]|M|[PG]{1,2})\b")


def stock_agrees(sentence: Sentence) -> bool:
    return all(_is_true(c) or sentence.quotes(*c.match.span()) for c in stock_claims(sentence))


def _is_true(claim: StockClaim) -> bool:
    sentence = claim.sentence
    if _adds_up(claim):
        return True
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
    totals = list(map(units_of, groups))
    if claim.cues["at_least"].search(claim.lead):
        return max(totals) >= claim.count
    # "We have 8 in stock" may speak of size 8.
    sizes = {value for offer in facts if offer.stock == "in" for value in offer.options.values()}
    return claim.count in totals or (str(claim.count) in sizes and not claim.says("unit", "left"))


def _adds_up(claim: StockClaim) -> bool:
    """As in "we have 19 in stock across both"."""
    sentence = claim.sentence
    products = distinct(claim.named) or sentence.carried or sentence.evidence.at_hand
    is_of_all = len(products) > 1 and cue("in_all").search(sentence.prose)
    return bool(is_of_all and claim.count) and claim.count == sum(map(units_of, products))


def _counts_products(claim: StockClaim) -> bool:
    """As in "we have 2 in stock: A and B"."""
    sentence = claim.sentence
    is_unowned = NAME not in sentence.prose[: claim.match.start()] and not claim.says(
        "unit", "left", "last"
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
