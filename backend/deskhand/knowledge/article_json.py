"""Articles from a JSON list of {id, title, content, url}."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

import orjson

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.kit.markup import one_line, plain_lines, safe_link, starts_as_html
from deskhand.kit.rows import Row, RowError, build_records
from deskhand.kit.text_files import read_text, tidy
from deskhand.knowledge.articles import Article

_FIELDS = ("id", "title", "content", "url")
_TITLE_LENGTH = 80
_SENTENCE_END = re.compile(r"(?<=[.?!])\s")


def read_json_articles(path: Path) -> Imported[Article]:
    rows = [_row(number, entry) for number, entry in enumerate(_entries(path), 1)]
    return build_records(rows, _article)


def _entries(path: Path) -> list[object]:
    try:
        entries = orjson.loads(read_text(path))
    except orjson.JSONDecodeError as error:
        raise UnreadableFileError(
            f"the JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from error
    if not isinstance(entries, list):
        raise UnreadableFileError("the JSON must be a list of {id, title, content}")
    return entries


def _row(number: int, entry: object) -> Row:
    if not isinstance(entry, dict):
        return Row(number, {}, flaw="it is not an object with an id and content")
    values = {key.strip().lower(): value for key, value in entry.items()}
    for field in _FIELDS:
        if isinstance(values.get(field), bool | list | dict):
            return Row(number, {}, flaw=f"the {field} is not text")
    return Row(number, {field: _text(values.get(field)) for field in _FIELDS})


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value)).strip()


def _article(rows: Sequence[Row], skipped: list[RowError]) -> Article:
    row, *repeats = rows
    skipped += [each.error("id", f"is already used in row {row.number}") for each in repeats]
    content = row["content"]
    if starts_as_html(content):
        content = "\n\n".join(plain_lines(content))
    if not content:
        raise RowError(row.number, "the content is missing")
    title = one_line(row["title"]) or _opening(content) or row["id"]
    return Article(id=row["id"], title=title, content=content, url=safe_link(row["url"]))


def _opening(content: str) -> str:
    first_line = one_line(content.partition("\n")[0].lstrip("# "))
    sentence = _SENTENCE_END.split(first_line, maxsplit=1)[0].removesuffix(".")
    if len(sentence) <= _TITLE_LENGTH:
        return sentence
    return textwrap.wrap(sentence[: 2 * _TITLE_LENGTH], _TITLE_LENGTH - 1)[0] + "…"
