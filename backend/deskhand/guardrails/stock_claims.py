"""Checks "in stock" and "sold out" against the record."""

from deskhand.guardrails.cues import LANGUAGES, Cues
from deskhand.guardrails.evidence import Evidence
from deskhand.guardrails.sentence import Sentence


def stock_agrees(sentence: Sentence, evidence: Evidence) -> bool:
    """Each language is read by itself, since "no" denies in one and means "in the" in another."""
    return all(_agrees(sentence, evidence, cues) for cues in LANGUAGES)


def _agrees(sentence: Sentence, evidence: Evidence, cues: Cues) -> bool:
    if not cues["stock"].search(sentence.text):
        return True
    text, claimed_up_to = sentence.prose, 0
    breaks = [match.span() for match in cues["clause_break"].finditer(text)]
    for claim in cues["stock"].finditer(text):
        start = max([claimed_up_to, *(end for _, end in breaks if end <= claim.start())])
        end = min([len(text), *(at for at, _ in breaks if at >= claim.end())])
        lead, claimed_up_to = text[start : claim.start()], claim.end()
        if cues["not_asserted"].search(lead) or text[:end].rstrip().endswith("?"):
            continue
        if claim.groupdict().get("loose") and not _is_of_a_product(sentence, start, claim.start()):
            continue
        negated = cues["negated_before"].search(lead) or cues["negated_after"].match(
            text, claim.end()
        )
        in_stock = bool(claim["has"]) != bool(negated)
        if not _is_true(sentence, in_stock, (start, claim.start(), end), evidence):
            return False
    return True


def _is_of_a_product(sentence: Sentence, start: int, end: int) -> bool:
    """A way to pay can be available too."""
    return bool(sentence.carried) or any(start <= s.start < end for s in sentence.subjects)


def _is_true(
    sentence: Sentence, in_stock: bool, clause: tuple[int, int, int], evidence: Evidence
) -> bool:
    """`clause` gives where the clause starts, where its claim does, and where it ends."""
    start, claim, end = clause
    named = sentence.subjects
    owners = (
        [subject for subject in named if start <= subject.start < claim]
        or [subject for subject in named if claim <= subject.start < end]
        or [subject for subject in named if subject.start < claim][-1:]
    )
    if owners:
        return all(in_stock in owner.facts.stock for owner in owners)
    meant = [subject.facts for subject in sentence.carried] or evidence.at_hand
    return not meant or any(in_stock in facts.stock for facts in meant)
