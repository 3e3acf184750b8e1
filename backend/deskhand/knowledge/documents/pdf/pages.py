"""Takes each page's lines from PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium  # type: ignore[import-untyped]
from pypdfium2 import raw

from deskhand.knowledge.documents.pdf.cells import Word, lines_of
from deskhand.knowledge.documents.pdf.lines import Line, Page

# PDFium gives U+0002 for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|-medi$", re.IGNORECASE)
_LARGEST_BULLET = 7


def read_page(page: pdfium.PdfPage) -> Page:
    with closing(page.get_textpage()) as text:
        words = list(_words(text.raw, page.get_bbox()[3]))
    # Watermarks and margin notes run in another direction than the text.
    angles = Counter(angle for _, angle in words).most_common(1)
    upright = [word for word, angle in words if angle == angles[0][0]]
    shapes = list(page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]))
    lines = _with_drawn_bullets(lines_of(upright), shapes, page.get_bbox()[3])
    has_picture = any(shape.type == raw.FPDF_PAGEOBJ_IMAGE for shape in shapes)
    return Page(lines, page.get_height(), has_picture)


def _words(text: object, top: float) -> Iterator[tuple[Word, int]]:
    codes = (raw.FPDFText_GetUnicode(text, at) for at in range(raw.FPDFText_CountChars(text)))
    characters = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    for word in _WORD.finditer(characters):
        start = word.start()
        is_typed = start > 0 and characters[start - 1].isspace()
        is_typed = is_typed and not raw.FPDFText_IsGenerated(text, start - 1)
        line, angle = _place(text, word, top)
        yield Word(line, is_typed), angle


def _place(text: object, word: re.Match[str], top: float) -> tuple[Line, int]:
    """Measured along the word's own direction, so that a turned page reads like any other."""
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, word.start(), matrix)
    raw.FPDFText_GetCharOrigin(text, word.start(), x, y)
    raw.FPDFText_GetLooseCharBox(text, word.end() - 1, box)
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    size = abs(raw.FPDFText_GetFontSize(text, word.start())) * math.hypot(matrix.c, matrix.d)
    line = Line(
        text=_spelling(word[0]),
        left=x.value * cos + y.value * sin,
        right=max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin),
        y=top + x.value * sin - y.value * cos,
        size=max(1, round(size * 2) / 2),
        is_bold=_is_bold(text, word.start()),
    )
    return line, round(math.degrees(angle) / 15) % 24


def _spelling(word: str) -> str:
    # Characters beyond U+FFFF may come as two halves.
    whole = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.replace("\x02", "-")


def _is_bold(text: object, position: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, position, name, len(name), None)
    return _BOLD_FONT.search(name.value) is not None


def _with_drawn_bullets(
    lines: list[Line], shapes: Sequence[pdfium.PdfObject], top: float
) -> list[Line]:
    """Browsers draw a list's bullets as shapes."""
    dots: dict[int, list[float]] = {}
    for left, bottom, right, upper in (shape.get_bounds() for shape in shapes):
        if 2 < right - left < _LARGEST_BULLET and abs(right - left - (upper - bottom)) < 0.5:
            dots.setdefault(round(top - (bottom + upper) / 2), []).append(right)
    return [replace(ln, text=f"• {ln.text}") if _has_dot(ln, dots) else ln for ln in lines]


def _has_dot(line: Line, dots: dict[int, list[float]]) -> bool:
    heights = range(round(line.y - min(line.size, 30) * 0.6), round(line.y))
    return any(0 < line.left - x < 1.5 * line.size for y in heights for x in dots.get(y, ()))
