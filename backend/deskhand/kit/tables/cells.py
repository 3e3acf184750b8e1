"""The text of a value that its file had already typed."""

from datetime import datetime
from decimal import Decimal

from deskhand.kit.numbers import TypedNumber
from deskhand.kit.text_files import tidy

_EXACT_DIGITS = 15


def cell_text(value: object) -> str:
    match value:
        case str():
            return tidy(value).strip()
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case int():
            return TypedNumber(value)
        case float():
            return _float_text(value)
        case datetime():
            return value.isoformat(" ", "seconds")
    return str(value)


def _float_text(value: float) -> str:
    if abs(value) < 10**_EXACT_DIGITS:
        return TypedNumber(f"{Decimal(f'{value:.{_EXACT_DIGITS}g}'):f}")
    # Its last digits are lost, so it must not pass for a barcode or a tracking number.
    return f"{value:E}"
