"""CSV that a spreadsheet opens without running or converting any text in it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

Cell = str | int | datetime | None

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads the file in the machine's old code page."""

_MONTH = r"(?:jan|fe[bv]|mar|a[bp]r|ma[iy]|jun|jul|aug|ago|se[pt]|o[cu]t|nov|de[cz])[a-zç]{0,6}"
_FIGURES = r"[\d\s.,:/%()$€£+-]"
_VALUE = re.compile(
    rf"true|false|verdadeiro|falso|#.*|(?=.*\d)(?:{_FIGURES}|{_MONTH}|R\$|[ap]m|de|e)++",
    re.IGNORECASE,
)
_LONGEST_VALUE = 40
# A spreadsheet that expects the other separator splits a quoted cell, and at its line breaks too.
_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])""")


def as_csv(rows: Iterable[Sequence[Cell]], separator: str) -> str:
    written = io.StringIO()
    writer = csv.writer(written, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows([_written(cell) for cell in row] for row in rows)
    return written.getvalue()


def _written(cell: Cell) -> str | int | None:
    if isinstance(cell, datetime):
        return cell.strftime("%Y-%m-%d %H:%M:%S")
    if not isinstance(cell, str):
        return cell
    # An apostrophe is what spreadsheets take to mean text.
    text = _FORMULA.sub("'", cell.strip())
    return f"'{text}" if len(text) <= _LONGEST_VALUE and _VALUE.fullmatch(text) else text
