"""Finds personal data, and leaves order numbers, SKUs, prices and addresses alone."""

from deskhand.guardrails.personal_data.emails import EMAIL
from deskhand.guardrails.personal_data.finding import find_personal_data, redact, without_cards
from deskhand.guardrails.personal_data.span import Span

__all__ = ["EMAIL", "Span", "find_personal_data", "redact", "without_cards"]
