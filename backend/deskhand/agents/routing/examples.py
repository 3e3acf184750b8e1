"""The phrases that the router learns from."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from deskhand.kit.imports import Imported
from deskhand.kit.tables import ColumnMap, read_table

INTENTS_FILE = "intents.csv"

_COLUMNS = ColumnMap(
    "a list of example phrases", {"text": ["text"], "intent": ["intent"]}, ["text", "intent"]
)
_FILLINGS_OF_EACH_KIND_PHRASE = 3


class Example(NamedTuple):
    text: str
    intent: str
    pattern: str | None = None
    """The built-in phrase that the text was filled in from. A business's examples have none."""


def built_in_examples(language: str) -> list[Example]:
    data = tomllib.loads((files(__package__) / f"{language}.toml").read_text("utf-8"))
    kinds = cycle(data["kinds"])
    return [
        Example(text, intent, phrase)
        for intent, phrases in data["intents"].items()
        for phrase in phrases
        for text in _fill(phrase, kinds)
    ]


def examples_in_every_language() -> list[Example]:
    """A shopper may not write in the shop's own."""
    names = sorted(file.name for file in files(__package__).iterdir())
    languages = (name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    return [example for language in languages for example in built_in_examples(language)]


def read_examples(path: Path) -> Imported[Example]:
    examples, problems = [], []
    for row in read_table(path, [_COLUMNS]).rows:
        if row["text"] and row["intent"] and not row.flaw:
            examples.append(Example(row["text"], row["intent"]))
        else:
            problems.append(f"row {row.number}: {row.flaw or 'it needs a text and an intent'}")
    return Imported(examples, problems)


def _fill(phrase: str, kinds: Iterator[str]) -> list[str]:
    copies = _FILLINGS_OF_EACH_KIND_PHRASE if "KIND" in phrase else 1
    return [re.sub("KIND", lambda _: next(kinds), phrase) for _ in range(copies)]
