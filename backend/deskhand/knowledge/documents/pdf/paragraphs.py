"""Gathers lines into paragraphs, and paragraphs that stand side by side into rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskhand.knowledge.documents.pdf.lines import LIST_MARKER, Line

Paragraph = list[Line]
Row = list[Paragraph]
"""Outside a table, a row is one paragraph."""

_USUAL_LEADING = 1.3
_TALLEST_CELL = 12


def rows_of(pages: Sequence[Sequence[Line]]) -> list[Row]:
    leading = _leading(pages)
    found = [
        (row, edges)
        for lines, edges in zip(pages, map(_right_edges, pages), strict=True)
        for row in _side_by_side(_stacks(lines, leading))
    ]
    has_cells = [False, *(len(row) > 1 for row, _ in found), False]
    rows: list[Row] = []
    for position, (row, edges) in enumerate(found):
        if len(row) > 1 and (has_cells[position] or has_cells[position + 2]):
            rows.append(row)
        else:
            for paragraph in _paragraphs(row, edges):
                _add(rows, paragraph)
    return rows


def _paragraphs(row: Row, edges: dict[int, float]) -> list[Paragraph]:
    """Cells with no others above or below are a label and its value, or a page's columns."""
    if all(len(stack) == 1 for stack in row):
        return [[line for stack in row for line in stack]]
    return [paragraph for stack in row for paragraph in _at_short_lines(stack, edges)]


def _leading(pages: Sequence[Sequence[Line]]) -> float:
    """The distance in ems between two lines of one sentence."""
    distances = Counter(
        round((below.y - above.y) / below.size, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if below.text[0].islower() and below.overlaps(above) and below.y > above.y
    )
    return min(2.4, distances.most_common(1)[0][0]) if distances else _USUAL_LEADING


def _stacks(lines: Sequence[Line], leading: float) -> list[Paragraph]:
    stacks: list[Paragraph] = []
    for line in lines:
        if stacks and _is_next_line(stacks[-1][-1], line, leading):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _is_next_line(above: Line, line: Line, leading: float) -> bool:
    is_close = 0 < line.y - above.y <= (leading + 0.15) * line.size
    is_alike = line.size == above.size and (line.is_bold == above.is_bold or line.text[0].islower())
    return is_close and is_alike and line.overlaps(above) and not LIST_MARKER.match(line.text)


def _side_by_side(stacks: Sequence[Paragraph]) -> list[Row]:
    rows: list[Row] = []
    for stack in stacks:
        if rows and _is_beside(rows[-1], stack):
            rows[-1].append(stack)
        else:
            rows.append([stack])
    return rows


def _is_beside(row: Row, stack: Paragraph) -> bool:
    """Tall stacks are the columns of a page, and not the cells of a table."""
    slack = stack[0].size
    top, bottom = min(cell[0].y for cell in row), max(cell[-1].y for cell in row)
    return (
        min(line.left for line in stack) > max(line.right for line in row[-1])
        and stack[0].y < bottom + slack
        and stack[-1].y > top - slack
        and len(row[0]) <= _TALLEST_CELL
    )


def _right_edges(lines: Sequence[Line]) -> dict[int, float]:
    """For each place where lines start, how far the lines that start about there reach."""
    reach: dict[int, float] = {}
    for line in lines:
        reach[_indent(line)] = max(line.right, reach.get(_indent(line), line.right))
    return {at: max(reach.get(at + step, far) for step in (-1, 0, 1)) for at, far in reach.items()}


def _indent(line: Line) -> int:
    return round(line.left / 40)


def _at_short_lines(stack: Paragraph, edges: dict[int, float]) -> Iterator[Paragraph]:
    """A line was ended on purpose if the next word would have fitted on it."""
    start = 0
    for position, (above, line) in enumerate(pairwise(stack), 1):
        word = (line.right - line.left) * (len(line.text.split()[0]) + 3) / len(line.text)
        if above.right + word < edges[_indent(above)] or above.is_dotted:
            yield stack[start:position]
            start = position
    yield stack[start:]


def _add(rows: list[Row], paragraph: Paragraph) -> None:
    """A sentence may go on in the next column, or on the next page."""
    if rows and len(rows[-1]) == 1 and _goes_on(rows[-1][0][-1], paragraph[0]):
        rows[-1][0] += paragraph
    else:
        rows.append([paragraph])


def _goes_on(last: Line, first: Line) -> bool:
    if (last.size, last.is_bold) != (first.size, first.is_bold) or LIST_MARKER.match(first.text):
        return False
    is_cut = first.y < last.y and len(last.text) > 30 and not last.is_bold
    return not last.text.endswith((*".!?:",)) and (first.text[0].islower() or is_cut)
