"""Articles from a table or a JSON list, with one in each row."""

import hashlib
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.kit.markdown import plain
from deskhand.kit.markup import one_line, safe_link
from deskhand.kit.rows import Row, RowError, build_records
from deskhand.kit.sentences import sentences
from deskhand.kit.tables import ColumnMap, read_table
from deskhand.kit.text_files import tidy
from deskhand.knowledge.articles import Article
from deskhand.knowledge.documents.markdown_text import as_markdown
from deskhand.knowledge.visibility import VISIBILITY_HEADERS, is_hidden, with_blanks_settled

_TITLES = ["question", "title", "questions", "q", "subject", "pergunta", "perguntas", "título"]
_TITLES += ["dúvida", "assunto", "name"]
_CONTENTS = ["answer", "content", "body", "answers", "body html", "html", "text", "response"]
_CONTENTS += ["resposta", "respostas", "conteúdo", "texto", "description", "descrição", "a"]
_COLUMNS = ColumnMap(
    "a help table",
    {
        "id": ["id", "article id", "faq id", "slug", "handle", "código"],
        "title": _TITLES,
        "content": _CONTENTS,
        # A help centre's export gives its API's address as "url".
        "url": ["html url", "url", "link"],
        "category": ["category", "topic", "section", "categoria", "tema", "seção"],
        **VISIBILITY_HEADERS,
    },
    required=["content"],
)
_TITLE_LENGTH = 80
_HEADING_MARK = re.compile(r"#+ ")


def read_article_table(path: Path) -> Imported[Article]:
    rows = with_blanks_settled(read_table(path, [_COLUMNS]).rows)
    if any(row["id"] for row in rows):
        return build_records(rows, lambda group, skipped: _first(group, skipped, "id"))
    named = [row.with_cells({"id": _made_id(path, row)}) for row in rows]
    return build_records(named, lambda group, skipped: _first(group, skipped, "title"))


def _made_id(path: Path, row: Row) -> str:
    """It outlasts a new order of rows and a new answer, and differs from file to file."""
    question = row["title"] or row["content"] or str(row.number)
    source = "\n".join([path.absolute().parent.name, path.name, row["category"], question])
    digest = hashlib.sha256(tidy(source).encode(errors="replace")).hexdigest()
    return f"{tidy(path.stem)}-{digest[:12]}"


def _first(rows: Sequence[Row], skipped: list[RowError], shared: str) -> Article | None:
    shown = [row for row in rows if not is_hidden(row)]
    if not shown:
        return None
    row, *repeats = shown
    field = shared if row[shared] else "content"
    skipped += [each.error(field, f"is already used in row {row.number}") for each in repeats]
    return _article(row)


def _article(row: Row) -> Article:
    try:
        content = as_markdown(row["content"])
    except UnreadableFileError as error:
        raise row.error("content", f"cannot be read: {error}") from error
    if not content:
        raise RowError(row.number, "the content is missing")
    return Article(
        id=row.code("id"),
        title=one_line(row["title"]) or _opening(content) or row["id"],
        content=content,
        url=safe_link(row["url"]),
        category=one_line(row["category"]),
    )


def _opening(content: str) -> str:
    first_line = _HEADING_MARK.sub("", content.partition("\n")[0][: 10 * _TITLE_LENGTH], count=1)
    sentence = plain("".join(sentences(first_line)[:1])).removesuffix(".")
    if len(sentence) <= _TITLE_LENGTH:
        return sentence
    return textwrap.wrap(sentence, _TITLE_LENGTH - 1)[0] + "…"
