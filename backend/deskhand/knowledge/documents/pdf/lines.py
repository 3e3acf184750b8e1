"""Text at a place on a page. Lengths are in points, and `y` grows down the page."""

import re
from dataclasses import dataclass

# Symbol fonts give their bullets private codes.
_BULLET = r"[•·▪◦●○■□‣➢✓*–\-\x7f\uf000-\uf8ff]"
LIST_MARKER = re.compile(rf"(?:{_BULLET}|(\d{{1,2}})[.)])(?: |$)")


@dataclass(frozen=True, slots=True)
class Line:
    """Words that run on without a gap: a line of a paragraph, or of a table's cell."""

    text: str
    left: float
    right: float
    y: float
    """Of the baseline."""
    size: float
    is_bold: bool

    @property
    def is_dotted(self) -> bool:
        """Dots lead the eye from a name to its page or price."""
        return "....." in self.text or ". . . . ." in self.text

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.y - other.y) < 0.5 * max(self.size, other.size)

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    """In the order of drawing, which is the order of reading in all common writers."""
    height: float
    has_picture: bool
