"""Kinds of value that several features take or give."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import StringConstraints

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=10_000, pattern=r"^[^\x00]*$")
]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=r"^\P{Cc}*$"),
]


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
