"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from deskhand.knowledge.documents.pdf.lines import Line, Page

_MARGIN = 0.12
# No body text comes this near to the edge, but a browser's own header and footer do.
_EDGE = 28
_NUMBER = re.compile(r"\d{1,4}")
_PAGE_LABEL = re.compile(r"(?:page|p[áa]gina|p\.) ?\d+(?: ?(?:of|de|/) ?\d+)?", re.IGNORECASE)

_Key = tuple[int, str]
_Band = list[Line]
"""The lines at one height. They stay or go together, so that a table keeps a cell that recurs."""


def without_margins(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    candidates = [_bands_in_margins(page, body_size) for page in pages]
    running = _running(candidates)
    kept = []
    for number, (page, bands) in enumerate(zip(pages, candidates, strict=True), 1):
        dropped = {
            line
            for band in bands
            if _keys(band, number) & running or _is_furniture(band, page, number, body_size)
            for line in band
        }
        kept.append([line for line in page.lines if line not in dropped])
    return kept


def _running(pages: Sequence[Sequence[_Band]]) -> set[_Key]:
    """What recurs, at a height where something recurs on many pages: chapters have their own."""
    keyed = [_keys(band, number) for number, bands in enumerate(pages, 1) for band in bands]
    seen = Counter(key for keys in keyed for key in keys)
    recurring = {key for key, times in seen.items() if times > 1}
    heights = Counter(y for keys in keyed for y in {y for y, _ in keys & recurring})
    return {key for key in recurring if heights[key[0]] >= 0.4 * len(pages)}


def _bands_in_margins(page: Page, body_size: float) -> list[_Band]:
    """Near the top or bottom, and either small or set off from the text in between."""
    bands: dict[int, _Band] = {}
    for line in page.lines:
        bands.setdefault(round(line.y), []).append(line)
    top, bottom = _MARGIN * page.height, (1 - _MARGIN) * page.height
    gaps = [(a, b) for a, b in pairwise(sorted(bands)) if b - a > 2.2 * body_size]
    header_ends, footer_starts = (gaps[0][0], gaps[-1][1]) if gaps else (top, bottom)

    def is_apart(y: int, size: float) -> bool:
        is_set_off = y <= header_ends < top or y >= footer_starts > bottom or len(bands) == 1
        return size < body_size or (size == body_size and is_set_off)

    outer = {y: band for y, band in bands.items() if not top < y < bottom}
    return [b for y, b in outer.items() if is_apart(y, b[0].size) or _has_page_label(b)]


def _keys(band: _Band, page_number: int) -> set[_Key]:
    """Two bands share a key if they differ at most in a number that rises with the page."""
    text = " ".join(line.text for line in band)
    counting = {
        f"{text[: found.start()]}#{int(found[0]) - page_number}#{text[found.end() :]}"
        for found in _NUMBER.finditer(text)
    }
    return {(round(band[0].y), each) for each in {text, *counting}}


def _is_furniture(band: _Band, page: Page, number: int, body_size: float) -> bool:
    first = band[0]
    is_at_the_edge = not _EDGE < first.y < page.height - _EDGE and first.size < body_size
    is_the_number = len(band) == 1 and first.text.strip("-– ") == str(number)
    return is_at_the_edge or is_the_number or _has_page_label(band)


def _has_page_label(band: _Band) -> bool:
    return any(_PAGE_LABEL.fullmatch(line.text) for line in band)
