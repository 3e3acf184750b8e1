"""Reads the settings that a site generator keeps at the top of a Markdown file."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

import yaml

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.markup import one_line, safe_link
from deskhand.kit.rows import Row, RowError
from deskhand.knowledge.documents.document import Document
from deskhand.knowledge.visibility import VISIBILITY_HEADERS, is_hidden

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n((?:[ \t]*(?:#.*)?\n)*[ \t]*[\w\"'-]+ *[:=](?s:.*?))\n\1[ \t]*(?:\n|\Z)"
)
_URL_KEYS = ("url", "canonical_url", "canonical", "permalink")


@dataclass(frozen=True)
class FrontMatter:
    values: Mapping[str, str]

    def describe(self, markdown: str) -> Document:
        links = (safe_link(self.values.get(key, "")) for key in _URL_KEYS)
        return Document(
            markdown,
            title=one_line(self.values.get("title", "")),
            url=next(filter(None, links), None),
            is_hidden=self._is_hidden(),
        )

    def _is_hidden(self) -> bool:
        cells = {
            field: self.values[header]
            for field, headers in VISIBILITY_HEADERS.items()
            for header in headers
            if header in self.values
        }
        try:
            return is_hidden(Row(1, cells))
        except RowError as error:
            cause = str(error).partition(": ")[2]
            raise UnreadableFileError(f"in the front matter, {cause}") from error


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    text = text.lstrip()
    found = _FRONT_MATTER.match(text)
    if found is None:
        return FrontMatter({}), text
    values = _parse(found[2], is_toml=found[1] == "+++")
    return FrontMatter({key.lower(): str(v) for key, v in values.items()}), text[found.end() :]


def _parse(source: str, *, is_toml: bool) -> Mapping[str, object]:
    # Skipping what cannot be parsed could publish a draft.
    try:
        values = tomllib.loads(source) if is_toml else yaml.load(source, yaml.BaseLoader)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError) as error:
        cause = getattr(error, "problem", None) or error
        raise UnreadableFileError(
            f"the front matter is broken ({cause}); quote any value that holds a colon"
        ) from error
    if not isinstance(values, dict):
        raise UnreadableFileError('the front matter must be lines such as "title: Returns"')
    return {key: value for key, value in values.items() if not isinstance(value, list | dict)}
