"""`deskhand check` on a folder that holds one family of file."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from openpyxl import Workbook  # type: ignore[import-untyped]

from benchmarks.commanding import exports
from benchmarks.commanding.exports import Row
from benchmarks.commanding.stopwatch import Stopwatch
from benchmarks.wide.business import Size, articles, orders, products
from benchmarks.wide.installation import Installation
from benchmarks.wide.table import expect
from tests.support import documents

# The tests' support has no type annotations.
_documents: Any = documents
_FEED = '<rss xmlns:g="http://base.google.com/ns/1.0"><channel>\n{}</channel></rss>'
_COUNTED_AS = {"catalog": "products", "orders": "orders", "articles": "articles"}


class _Family(NamedTuple):
    title: str
    path: str
    write: Callable[[Path], object]
    records: int


def time_formats(size: Size, stopwatch: Stopwatch) -> None:
    for family in (*_catalogs(size), *_orders(size), *_articles(size)):
        with TemporaryDirectory() as scratch:
            installation, kind = Installation(size, Path(scratch)), Path(family.path).parent.name
            (installation.folder / kind).mkdir(parents=True)
            (installation.folder / "deskhand.toml").write_text('name = "Wide Stores"')
            family.write(installation.folder / family.path)
            with stopwatch.timing(f"Read {family.title}"):
                report = json.loads(installation.run("check", "--json"))
            expect(report[_COUNTED_AS[kind]] == family.records, report)


def _catalogs(size: Size) -> Iterator[_Family]:
    def rows(form: Callable[[Any], Iterable[Any]]) -> list[Any]:
        return [row for product in products(size) for row in form(product)]

    writers: dict[tuple[str, str], Callable[[Path], object]] = {
        ("CSV", "csv"): partial(_csv, rows(exports.plain)),
        ("JSON", "json"): partial(_text, json.dumps([vars(each) for each in products(size)])),
        ("Excel", "xlsx"): partial(_excel, rows(exports.plain)),
        ("Shopify", "csv"): partial(_csv, rows(exports.shopify)),
        ("WooCommerce", "csv"): partial(_csv, rows(exports.woocommerce)),
        ("Magento", "csv"): partial(_csv, rows(exports.magento)),
        ("Google feed", "xml"): partial(_text, _FEED.format("".join(rows(exports.google_items)))),
    }
    for (name, suffix), write in writers.items():
        yield _Family(f"products: {name}", f"catalog/all.{suffix}", write, size.products)


def _orders(size: Size) -> Iterator[_Family]:
    """Plain ones are in the business's own folder."""
    rows = [row for order in orders(size) for row in exports.shopify_order(order)]
    yield _Family("orders: Shopify", "orders/all.csv", partial(_csv, rows), size.orders)


def _articles(size: Size) -> Iterator[_Family]:
    texts = {each["id"]: f"# {each['title']}\n\n{each['content']}" for each in articles(size)}
    pages = {key: f"<main>{MarkdownIt().render(text)}</main>" for key, text in texts.items()}
    lines = [line for text in texts.values() for line in text.split("\n\n")]
    many = partial(_Family, records=size.articles)
    yield many("articles: CSV", "articles/all.csv", partial(_csv, articles(size)))
    yield many("articles: a Markdown file each", "articles/a.md", partial(_each, texts))
    yield many("articles: an HTML page each", "articles/a.html", partial(_each, pages))
    yield _Family("articles: one Word file", "articles/all.docx", partial(_word, lines), 1)
    yield _Family("articles: one PDF", "articles/all.pdf", partial(_pdf, lines), 1)


def _text(text: str, file: Path) -> None:
    file.write_text(text, "utf-8")


def _each(texts: dict[str, str], file: Path) -> None:
    for name, text in texts.items():
        _text(text, file.with_stem(name))


def _csv(rows: Iterable[Row], file: Path) -> None:
    with file.open("w", newline="", encoding="utf-8") as opened:
        writer = csv.DictWriter(opened, dict.fromkeys(name for row in rows for name in row))
        writer.writeheader()
        writer.writerows(rows)


def _excel(rows: list[Row], file: Path) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([*rows[0]])
    for row in rows:
        sheet.append([*row.values()])
    book.save(file)


def _word(lines: list[str], file: Path) -> None:
    def fill(document: Any) -> None:
        end = document.add_paragraph()  # Adding at the end searches the whole document each time.
        for line in lines:
            text, level = _without_marks(line)
            end.insert_paragraph_before().add_run(text).bold = bool(level)

    file.write_bytes(_documents.word_file(fill))


def _pdf(lines: list[str], file: Path) -> None:
    story = [
        _documents.paragraph(escape(text), f"Heading{level}" if level else "BodyText")
        for text, level in map(_without_marks, lines)
    ]
    file.write_bytes(_documents.flowed_pdf(story))


def _without_marks(line: str) -> tuple[str, int]:
    """With its level as a heading, or 0."""
    return line.lstrip("# "), len(line) - len(line.lstrip("#"))
