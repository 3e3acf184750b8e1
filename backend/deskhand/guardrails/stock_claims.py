"""Checks "in stock" and "sold out" against the record."""

import re

from deskhand.guardrails.evidence import Evidence
from deskhand.guardrails.sentence import Sentence

_STOCK = re.compile(r"\b(?:(in[ -]stock)|out[ -]of[ -]stock|sold[ -]out)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    r"[,;](?!\d)|[—–] |\b(?:but|so|while|though|although|and(?= (?:I|we|it|they|there)\b))\b"
)
_NOT_ASSERTED = re.compile(
    r"\b(?:if|whether|when|once|until|others?|alternatives?|anything|nothing|match(?:es)?)\b"
    r"|\b(?:back|an?) $",
    re.IGNORECASE,
)
_NEGATED_BEFORE = re.compile(r"\b(?:not|no|none|neither|zero|0)\b|n['’]t\b", re.IGNORECASE)
_NEGATED_AFTER = re.compile(r"\W*:\W*(?:no|false|0)\b", re.IGNORECASE)


def stock_agrees(sentence: Sentence, evidence: Evidence) -> bool:
    if not _STOCK.search(sentence.text):
        return True
    text, claimed_up_to = sentence.prose, 0
    breaks = [match.span() for match in _CLAUSE_BREAK.finditer(text)]
    for claim in _STOCK.finditer(text):
        start = max([claimed_up_to, *(end for _, end in breaks if end <= claim.start())])
        end = min([len(text), *(at for at, _ in breaks if at >= claim.end())])
        lead, claimed_up_to = text[start : claim.start()], claim.end()
        if _NOT_ASSERTED.search(lead) or text[:end].rstrip().endswith("?"):
            continue
        negated = _NEGATED_BEFORE.search(lead) or _NEGATED_AFTER.match(text, claim.end())
        in_stock = bool(claim[1]) != bool(negated)
        if not _is_true(sentence, in_stock, (start, claim.start(), end), evidence):
            return False
    return True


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
