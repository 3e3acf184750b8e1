"""Drops a table of contents, whose entries would be found in place of their sections."""

import re
from collections.abc import Sequence

from deskhand.knowledge.documents.pdf.lines import Line

_PAGE_NUMBER = re.compile(r"(?<![^. ])(?<!\d\.)\d{1,3}$")
_FEWEST_ENTRIES = 3


def without_contents(lines: Sequence[Line], page_count: int) -> list[Line]:
    """A price list has dotted lines too, but its numbers are not pages in order."""
    heights = {round(line.y) for line in lines if line.is_dotted}
    found = (_PAGE_NUMBER.search(line.text) for line in lines if round(line.y) in heights)
    numbers = [int(number[0]) for number in found if number]
    if len(numbers) < _FEWEST_ENTRIES or numbers != sorted(numbers) or numbers[-1] > page_count:
        return list(lines)
    return [line for line in lines if round(line.y) not in heights]
