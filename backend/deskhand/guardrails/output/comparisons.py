"""Checks which product is called the cheaper, or the dearer."""

import re
from decimal import Decimal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Facts, earlier_prices_of, prices_of
from deskhand.guardrails.output.sentence import Sentence


def comparisons_are_true(sentence: Sentence) -> bool:
    claims = cue("compares_prices").finditer(sentence.prose)
    return all(_is_true(sentence, claim) or sentence.quotes(*claim.span()) for claim in claims)


def _is_true(sentence: Sentence, claim: re.Match[str]) -> bool:
    start, end = claim.span()
    opening, close = sentence.clause(start, end)
    if not sentence.asserts(start, end) or not _is_one_to_one(sentence, claim, opening, close):
        return True
    product, *rivals = (s.facts for s in sentence.subjects if start <= s.start < end)
    own = prices_of([product])
    others = prices_of(rivals) if rivals else _alternatives(product, sentence)
    if not (own and others):
        return True
    return min(own) < max(others) if cue("costs_less").search(claim[0]) else max(own) > min(others)


def _is_one_to_one(sentence: Sentence, claim: re.Match[str], opening: int, close: int) -> bool:
    """Two of one may cost more than the other, or less by the kilo."""
    around = sentence.prose[opening : claim.start()], sentence.prose[claim.end() : close]
    return not (cue("basket").search(around[0]) or cue("basket_after").search(around[1]))


def _alternatives(product: Facts, sentence: Sentence) -> set[Decimal]:
    """What "it is $5 cheaper" may be measured against. None if no other product is in sight."""
    rivals = prices_of(facts for facts in sentence.evidence.retrieved if facts != product)
    typed = sentence.evidence.typed_amounts
    return rivals and rivals | typed | prices_of([product]) | earlier_prices_of([product])
