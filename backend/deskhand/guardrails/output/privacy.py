"""Lets out no personal data but the shop's own."""

from functools import lru_cache

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Evidence
from deskhand.guardrails.output.sentence import Sentence
from deskhand.guardrails.output.sources import Source
from deskhand.guardrails.personal_data import Span, find_personal_data

_NEVER_A_SHOPS = ("CARD", "SSN", "CPF")


def has_no_personal_data(sentence: Sentence) -> bool:
    return all(_may_be_shown(span, written, sentence) for span, written in sentence.personal_data)


def _may_be_shown(span: Span, written: str, sentence: Sentence) -> bool:
    evidence = sentence.evidence
    if _is_a_code(written, evidence) or any(s.holds(written) for s in evidence.of("shopper")):
        return True
    if span.kind in _NEVER_A_SHOPS or _is_customers(span, evidence):
        return False
    # A maker's helpline in a description can be quoted, but not passed off as the shop's.
    at = sentence.prose.find(written)
    is_quoted = at >= 0 and sentence.quotes(at, at + len(written))
    return _is_in_an_article(span, written, evidence) or is_quoted


def _is_a_code(written: str, evidence: Evidence) -> bool:
    """An order or tracking number that only looks like personal data."""
    codes = (code for key, order in evidence.orders.items() for code in (key, *order.tracking))
    return any(written.replace(" ", "") in code for code in codes)


def _is_in_an_article(span: Span, written: str, evidence: Evidence) -> bool:
    return any(
        span.value in _contacts(article, evidence.business.language)
        or (span.kind == "PHONE" and article.holds_digits(written))
        for article in evidence.of("article")
    )


def _is_customers(span: Span, evidence: Evidence) -> bool:
    """Staff place test orders from the shop's own mailbox."""
    is_a_role = cue("role_mailbox").fullmatch(span.value.partition("@")[0])
    return span.kind == "EMAIL" and not is_a_role and evidence.is_customers_email(span.value)


@lru_cache(maxsize=256)
def _contacts(article: Source, language: str) -> frozenset[str]:
    return frozenset(span.value for span in find_personal_data(article.text, language))
