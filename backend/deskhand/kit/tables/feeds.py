"""Tables in RSS and Atom feeds, with a row for each item."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.tables.columns import ColumnMap, Table
from deskhand.kit.tables.entries import Entry, table_of
from deskhand.kit.text_files import read_bytes

_ROOTS = ("rss", "feed", "RDF")
_ITEMS = ("item", "entry")
_MERCHANT_NAMESPACE = "//base.google.com/ns/1.0}"


def read_feed(path: Path, maps: Sequence[ColumnMap]) -> Table:
    try:
        # Shop plug-ins often print an empty line ahead of the XML declaration.
        entries = dict(enumerate(_entries(read_bytes(path).lstrip()), 1))
    except DefusedXmlException as error:
        raise UnreadableFileError("the XML declares entities, which are not allowed") from error
    except (ParseError, LookupError, ValueError) as error:
        raise UnreadableFileError(f"the XML is broken or cut off: {error}") from error
    return table_of(entries, maps)


def _entries(data: bytes) -> Iterator[Entry]:
    name = ""
    for _, element in iterparse(io.BytesIO(data)):
        if (name := _name(element)) in _ITEMS:
            yield _entry(element)
            element.clear()
    if name not in _ROOTS:
        raise UnreadableFileError(f"the XML is not an RSS or Atom feed: it starts with <{name}>")


def _entry(item: Element) -> Entry:
    """Where an item has both <g:id> and Atom's own <id>, the first is the product's."""
    general: dict[str, list[str]] = {}
    merchant: dict[str, list[str]] = {}
    for child in item:
        text = " ".join(child.itertext()).strip() or child.get("href")
        if text and child.get("rel", "alternate") == "alternate":
            values = merchant if _MERCHANT_NAMESPACE in child.tag else general
            values.setdefault(_name(child), []).append(text)
    return {name: v[0] if len(set(v)) == 1 else v for name, v in (general | merchant).items()}


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
