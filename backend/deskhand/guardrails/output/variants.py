"""Reads which sizes or colours a claim is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from deskhand.business.vocabulary import Vocabulary
from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Facts
from deskhand.guardrails.output.listings import measures_in

Choice = dict[str, set[str]]
"""The values that were named, by option."""

_FIGURES = re.compile(r"[$€£] ?[\d.,]+|\d+[.,]\d\d\b")


def chosen_in(text: str, facts: Facts, vocabulary: Vocabulary) -> Choice:
    options = {pair for offer in facts for pair in offer.options.items() if pair[1].strip()}
    if not options:
        return {}
    text = _FIGURES.sub(" ", text)
    terms = vocabulary.terms(text)
    choice: Choice = defaultdict(set)
    # The longest first, or "Light Blue" would also be "Blue".
    for name, value in sorted(options, key=lambda option: (-len(option[1]), option)):
        text, count = _written(value).subn(" ", text)
        is_reworded = not choice.get(name) and _is_reworded(value, terms, vocabulary)
        if count or is_reworded or _is_measured(value, text, vocabulary):
            choice[name].add(value)
    return choice


def fitting(facts: Facts, choice: Choice) -> Facts:
    return tuple(
        offer
        for offer in facts
        if all(offer.options.get(name) in values for name, values in choice.items())
    )


def each_chosen(facts: Facts, choice: Choice) -> Iterator[Facts]:
    """For each value named, the variants that have it and fit the other options."""
    for name, values in choice.items():
        for value in values:
            yield fitting(facts, choice | {name: {value}})


@lru_cache(maxsize=4096)
def _written(value: str) -> re.Pattern[str]:
    """A lone letter counts only as a capital, and a number only if it is whole."""
    flags = re.IGNORECASE if len(value) > 1 else re.NOFLAG
    spaced = " ?".join(map(re.escape, re.findall(r"[\d.,]+|[^\d.,\s]+", value)))
    return re.compile(rf"(?<![\w'’])(?<!\d[.,]){spaced}(?![\w'’%]|[.,]\d)", flags)


def _is_reworded(value: str, terms: frozenset[str], vocabulary: Vocabulary) -> bool:
    """Such as "large" for "L", or "preta" for "Preto"."""
    own = vocabulary.option_terms(word.term for word in vocabulary.words(value))
    return value.isalpha() and bool(own) and own <= terms and all(term[2:] for term in own)


def _is_measured(value: str, text: str, vocabulary: Vocabulary) -> bool:
    """Such as "a kilo" or "1000 grams" for "1 kg"."""
    own = measures_in(value, vocabulary) if value[0].isdigit() else None
    said = measures_in(cue("lone_unit").sub("1 ", text), vocabulary) if own else {}
    return bool(own) and own == said
