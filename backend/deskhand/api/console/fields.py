"""Kinds of value that several features take or give."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from deskhand.guardrails.personal_data import without_cards

Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=10_000, pattern=r"^[^\x00]*$"),
    AfterValidator(without_cards),
]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=r"^\P{Cc}*$"),
]


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
