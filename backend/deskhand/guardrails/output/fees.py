"""Checks the amounts that come from an article or an order."""

from collections.abc import Iterator

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.estimates import is_rounded
from deskhand.guardrails.output.owners import PriceClaim


def is_stated(claim: PriceClaim) -> bool:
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
            if is_same and (stated.value == amount.value or is_rounded(claim, stated.value)):
                yield statement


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
