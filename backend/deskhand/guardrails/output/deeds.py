"""Checks claims that an order has been placed, cancelled, refunded or changed. No record bears
out a claim to pass the chat to a person, since only the handoff notice tells of that."""

import re

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import OrderFacts
from deskhand.guardrails.output.sentence import Sentence

_DEEDS = ("placed", "cancelled", "refunded", "changed", "redirected", "requested", "transferred")


def deeds_are_recorded(sentence: Sentence) -> bool:
    return all(
        _is_recorded(deed, sentence) or not _is_claimed(sentence, match)
        for deed in _DEEDS
        if not (deed == "redirected" and cue("supposed").search(sentence.prose))
        and not _is_told_by_doer(deed, sentence.evidence.acted_on)
        for match in cue(deed).finditer(sentence.prose)
    )


def _is_told_by_doer(deed: str, acted_on: str | None) -> bool:
    """A tool knows what it has done, but it may also repeat what was typed into its form."""
    return acted_on is not None and deed != "transferred" and not cue(deed).search(acted_on)


def _is_claimed(sentence: Sentence, match: re.Match[str]) -> bool:
    """An article may explain why an order "was cancelled", but cannot speak for the assistant."""
    at = match.span()
    is_quoted = not cue("first_person").match(match[0]) and sentence.quotes(*at)
    return sentence.affirms(*at) and not is_quoted


def _is_recorded(deed: str, sentence: Sentence) -> bool:
    return any(
        _shows(order, deed) for order in sentence.orders or sentence.evidence.orders.values()
    )


def _shows(order: OrderFacts, deed: str) -> bool:
    return order.has_requests if deed == "requested" else deed in ("placed", order.status)
