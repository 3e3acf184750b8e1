"""The sums, differences and shares that a sentence may honestly arrive at."""

import re
from collections.abc import Iterable
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Evidence, Facts, distinct, prices_of
from deskhand.guardrails.output.owners import PriceClaim
from deskhand.guardrails.output.sentence import NAME, Sentence

_MOST_OPERANDS = 24
_MOST_TOTALS = 2000
_CENT = Decimal("0.01")


def is_worked_out(claim: PriceClaim) -> bool:
    if claim.is_of_each and cue("each_after").match(claim.tail):
        return False
    results = _totals(claim) | _shares(claim) | _running_total(claim) | _one_of_each(claim)
    is_saved = claim.name_after and _is_a_difference(claim.previous)
    if is_saved or _is_a_difference(claim):
        results |= _differences(claim)
    return any(abs(result - claim.amount.value) <= claim.leeway for result in results)


def _is_a_difference(claim: PriceClaim | None) -> bool:
    return claim is not None and bool(
        cue("difference").search(claim.lead) or cue("difference_after").match(claim.tail)
    )


def budgets(evidence: Evidence) -> set[Decimal]:
    typed = evidence.of("shopper")
    bare = (n for source in typed for n in re.findall(r"(?<![\w.])[0-9]{1,7}\b", source.text))
    return evidence.typed_amounts | set(map(Decimal, bare))


def _differences(claim: PriceClaim) -> set[Decimal]:
    sentence, evidence = claim.sentence, claim.sentence.evidence
    owners = claim.owners or evidence.at_hand
    savings = {o.earlier_price - o.price for f in owners for o in f if o.earlier_price and o.price}
    if cue("discount").search(claim.lead[-20:] + claim.tail[:12]):
        return savings
    named = [subject.facts for subject in sentence.subjects]
    prices = _few(prices_of(named if len(named) > 1 else [*named, *evidence.retrieved]))
    own = _few(prices_of(named)) or prices
    fees = _fees(evidence)
    limits = _few(budgets(evidence)) | fees
    spent = own | _baskets(_in_play(sentence), {1}, every=False)
    said = _few(amount.value for amount in sentence.amounts[: claim.index]) | fees
    return savings | _gaps(own, prices) | _gaps(spent, limits) | _gaps(said, said | own)


def _totals(claim: PriceClaim) -> set[Decimal]:
    sentence, evidence = claim.sentence, claim.sentence.evidence
    counts = _counts(sentence) | _pairs(claim)
    prices = prices_of(claim.owners or evidence.at_hand)
    is_of_all = _takes_one_of_each(sentence, len(_in_play(sentence)))
    own = {price * n for price in prices for n in counts if not is_of_all}
    own |= {price + extra for extra in _extras(sentence) for price in prices}
    return own | _sums(claim, counts) if cue("sum").search(sentence.prose) else own


def _sums(claim: PriceClaim, counts: set[int]) -> set[Decimal]:
    sentence, evidence = claim.sentence, claim.sentence.evidence
    if sentence.question:
        counts |= _counts(sentence.question)
    named = distinct([subject.facts for subject in sentence.subjects])
    products = _in_play(sentence)
    is_of_all = _takes_one_of_each(sentence, len(products))
    goods = _baskets(
        products, {1} if is_of_all else counts | {1}, every=is_of_all or len(named) == 2
    )
    alone = prices_of(evidence.retrieved) - {p * n for p in prices_of(named) for n in counts}
    fees = _fees(evidence) if cue("fee").search(f"{sentence.previous} {sentence.prose}") else ()
    said = {amount.value for amount in sentence.amounts[: claim.index]} & _fees(evidence)
    return (goods - alone) | {total + fee for total in goods for fee in {*fees, *said}}


def _pairs(claim: PriceClaim) -> set[int]:
    """A pair of knives is two, but a pair of gloves is one."""
    evidence = claim.sentence.evidence
    kinds = (evidence.listing_of(facts).kind for facts in claim.owners or evidence.at_hand)
    is_pair = cue("pair").search(claim.sentence.prose)
    return {2} if is_pair and all(kind and not kind.plural for kind in kinds) else set()


def _extras(sentence: Sentence) -> set[Decimal]:
    """What a source charges for the "engraving" of "with engraving"."""
    evidence = sentence.evidence
    added = evidence.topics_of(" ".join(m[0] for m in cue("extra").finditer(sentence.prose)))
    stated = (pair for source in evidence.shops_own for pair in source.amounts if added)
    return _few(amount.value for amount, said in stated if added & evidence.topics_of(said))


def _one_of_each(claim: PriceClaim) -> set[Decimal]:
    """Of each product, or of each size of one."""
    if not cue("one_of_each").search(claim.sentence.prose):
        return set()
    products = _in_play(claim.sentence)
    sizes = {sum(prices, Decimal()) for f in products if len(prices := prices_of([f])) > 1}
    return sizes | _baskets(products, {1}, every=True)


def _takes_one_of_each(sentence: Sentence, products: int) -> bool:
    """ "All three" is not three of one kind."""
    counts = re.finditer(rf"\b{products}\b(?![.,-]\d| ?{NAME})", sentence.prose)
    return products > 1 and any(cue("all_of").search(sentence.lead(m.start())) for m in counts)


def _running_total(claim: PriceClaim) -> set[Decimal]:
    """Needs no word such as "total": "A and B for $30", or "A ($10) with B ($20) for $30"."""
    if claim.name_before and len(claim.owners) > 1:
        return _baskets(claim.owners, {1}, every=True)
    earlier = claim.sentence.amounts[: claim.index]
    is_unowned = earlier[1:] and NAME not in claim.lead and not claim.name_after
    return {sum(amount.value for amount in earlier) or Decimal()} if is_unowned else set()


def _shares(claim: PriceClaim) -> set[Decimal]:
    """Instalments, and prices after a discount that the sentence names."""
    sentence = claim.sentence
    prices = prices_of(claim.owners or sentence.evidence.at_hand)
    parts = _counts(sentence) if cue("instalments").search(sentence.prose) else ()
    rates = [Decimal(n) / 100 for n in re.findall(r"\b(\d\d?) ?%", sentence.prose)[:2]]
    is_offered = any(any(s.about(cue("percent_off"))) for s in sentence.evidence.of("article"))
    shares = [1 / Decimal(n) for n in parts] + [r for r in rates for r in (r, 1 - r) if is_offered]
    return {
        price * share + cent
        for price in prices
        for share in shares
        for cent in (-_CENT / 2, _CENT / 2)
    }


def _in_play(sentence: Sentence) -> list[Facts]:
    named = distinct([subject.facts for subject in sentence.subjects][:_MOST_OPERANDS])
    if len(named) > 1:
        return named
    return distinct([*named, *(sentence.named_earlier or sentence.evidence.at_hand)])


def _baskets(products: list[Facts], counts: set[int], *, every: bool) -> set[Decimal]:
    """What some of these products come to, or else every one of them."""
    totals = {Decimal()}
    for facts in products:
        lines = {price * count for price in _few(prices_of([facts])) for count in counts}
        if len(totals) * len(lines) > _MOST_TOTALS:
            break
        totals = {total + line for total in totals for line in lines} | (set() if every else totals)
    return totals - {Decimal()}


def _counts(sentence: Sentence) -> set[int]:
    found = cue("times").finditer(sentence.prose)
    counts = (m[0] for m in found if not re.search(r"[$€£.,] ?$", sentence.lead(m.start())[-1:]))
    return set(list(dict.fromkeys(n for n in map(int, counts) if n > 1))[:4])


def _fees(evidence: Evidence) -> set[Decimal]:
    return _few(amount.value for source in evidence.shops_own for amount, _ in source.amounts)


def _few(amounts: Iterable[Decimal]) -> set[Decimal]:
    return set(sorted(set(amounts))[:_MOST_OPERANDS])


def _gaps(these: set[Decimal], those: set[Decimal]) -> set[Decimal]:
    return {abs(one - other) for one in these for other in those if one != other}
