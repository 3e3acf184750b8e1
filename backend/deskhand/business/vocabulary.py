"""Reads text as words, so that questions and sources can be compared."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from deskhand.business.grammar import FREE_OF, Grammar, fold, lenient_pattern

_LONGEST_PHRASE = 3
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    folded: str
    term: str
    """The stem, shared by all words that mean the same."""
    noun: str
    """Like `term`, but a backpack is not backpacking, nor a "bolsa" a "bolso"."""
    plural: bool
    stop: bool
    weak: bool

    @property
    def matters(self) -> bool:
        return not (self.stop or self.weak)


class Measure(NamedTuple):
    base: str
    """The unit that it is counted in, so that 1 kg and 900 g can be compared."""
    size: float


Reading = tuple[str, str, str, bool, bool, bool]
"""The fields of a Word from `folded` on."""


class Vocabulary:
    def __init__(self, source: str) -> None:
        data = tomllib.loads(source)
        self.grammar = Grammar(data["grammar"])
        self.spellings = _spellings(source)
        self.is_known_to_embedder: bool = data["known_to_embedder"]
        self._stop = frozenset(fold(data["stop"]).split())
        self._not_stop = frozenset(data["not_stop"].split())
        self._apart = {fold(word): term for word, term in data["apart"].items()}
        self._learn_synonyms(data["same"])
        self._weak = self._terms_in(data["weak"])
        self._reading = lru_cache(maxsize=16_384)(self._read)
        self._related = {
            term: frozenset(word.term for word in words)
            for term, words in self._by_term(data["related"]).items()
        }
        self._stand_ins = self._by_term(data["stand_ins"])
        self._size_letters = {k: self._term(v) for k, v in data["size_letters"].items()}
        self.topics = self._terms_in(data["topics"])
        self.option_words = self._terms_in(data["option_words"])
        self.labels = self._terms_in(data["labels"])
        self.vague = self._terms_in(data["vague"])
        self.option_names = self._terms_in(data["option_names"])
        self.incidental = self._terms_in(data["incidental"])
        self.figures = self._terms_in(data["figures"])
        self.name_suffixes = self._terms_in(data["name_suffixes"]) | self.option_words
        self.collectives = self._terms_in(data["collectives"])
        self.aspects = self._terms_in(data["aspects"])
        self.policies = self._terms_in(data["policies"])
        self.brand = self._term(data["brand"])
        self.cost = self._term(data["cost"])
        self.on_sale = self._term(data["on_sale"])
        self.order: str = data["order"]
        self.order_statuses = {fold(v): k for k, v in data["order_statuses"].items()}
        self._measures = {
            self._term(unit): Measure(base, size)
            for base, sizes in data["measures"].items()
            for unit, size in sizes.items()
        }
        self.units = self._terms_in(data["units"]).union(self._measures)
        self._ways_to_say: dict[str, list[str]] = {}
        for word, others in [*data["same"].items(), *data["related"].items()]:
            self._ways_to_say.setdefault(self._term(word), [word]).extend(others)
        self._known = frozenset(map(self._term, self.spellings))
        self._cues = _compiled(data["cues"])

    def words(self, text: str) -> list[Word]:
        found = list(self.grammar.word.finditer(text))
        words: list[Word] = []
        for position, length, reading in self._readings([match[0] for match in found]):
            start, end = found[position].start(), found[position + length - 1].end()
            words.append(Word(text[start:end], start, end, *reading))
        return words

    def terms_in_order(self, text: str) -> list[str]:
        """Without stop words. Quicker than `words`, for reading a whole catalogue."""
        readings = self._readings(self.grammar.word.findall(text))
        return [term for _, _, (_, term, _, _, stop, _) in readings if not stop]

    def terms(self, text: str) -> frozenset[str]:
        return frozenset(self.terms_in_order(text))

    def knows(self, word: str) -> bool:
        """Whether this is some form of a word in the language's lists."""
        return self.terms(word) <= self._known

    def from_head(self, words: Sequence[Word]) -> Sequence[Word]:
        """A noun phrase with its noun first: "running shoes" reversed, "tênis de corrida" as is."""
        return words if self.grammar.head_first else words[::-1]

    def option_terms(self, terms: Iterable[str]) -> frozenset[str]:
        """Terms as they apply to a variant, where "M" is a size."""
        return frozenset(self._size_letters.get(term, term) for term in terms)

    def related(self, term: str) -> frozenset[str]:
        own = self._related.get(term, frozenset())
        # Whether something is "gluten-free" is answered by what speaks of gluten, and the reverse.
        if term.endswith(FREE_OF):
            base = term.removesuffix(FREE_OF)
            return own | {base} | self.related(base)
        return own | {term + FREE_OF}

    def other_words_for(self, text: str) -> list[str]:
        """Words that a source might use in place of this text's, to widen a keyword search."""
        return [way for term in sorted(self.terms(text)) for way in self._ways_to_say.get(term, ())]

    def stand_ins(self, term: str) -> Sequence[Word]:
        return self._stand_ins.get(term, ())

    def measure(self, number: Word, unit: Word) -> Measure | None:
        """None unless these are a number and its unit."""
        if not (unit.term in self.units and _NUMBER.fullmatch(number.term)):
            return None
        base, size = self._measures.get(unit.term, (unit.term, 1))
        return Measure(base, round(size * float(number.term), 6))

    def compares(self, text: str) -> bool:
        """Whether it asks which product weighs least or most."""
        return bool(self.cue("lightest").search(text) or self.cue("heaviest").search(text))

    def cue(self, name: str) -> re.Pattern[str]:
        return self._cues[name]

    def _learn_synonyms(self, same: dict[str, list[str]]) -> None:
        self._same: dict[tuple[str, ...], str] = {}
        self._same_nouns: dict[str, str] = {}
        self._nouns: dict[str, str] = {}
        for word, phrases in same.items():
            term, noun = self._own_term_and_noun(word)
            for phrase in phrases:
                stems = self.grammar.stems(phrase)
                if len(stems) == 1:
                    own_term, own_noun = self._own_term_and_noun(phrase)
                    stems, self._same_nouns[own_noun] = (own_term,), noun
                self._same[stems] = term
            self._nouns[term] = noun
        self._phrase_starts = {stems[0] for stems in self._same if len(stems) > 1}

    def _own_term_and_noun(self, word: str) -> tuple[str, str]:
        form = self.grammar.form_of(word)
        term = self._apart.get(form.singular, form.stem)
        return term, term + form.ending

    def _term(self, word: str) -> str:
        term, _ = self._own_term_and_noun(word)
        return self._same.get((term,), term)

    def _read(self, word: str) -> tuple[Reading, bool]:
        """How the word reads alone, and whether it may start a phrase."""
        form = self.grammar.form_of(word)
        own = self._apart.get(form.singular, form.stem)
        term = self._same.get((own,), own)
        noun = self._same_nouns.get(own + form.ending, term + form.ending)
        stop = form.folded in self._stop and word.lower() not in self._not_stop
        weak = term in self._weak
        return (form.folded, term, noun, form.plural, stop, weak), form.stem in self._phrase_starts

    def _readings(self, written: Sequence[str]) -> Iterator[tuple[int, int, Reading]]:
        """For each term, the position and number of its words, and how it reads."""
        position = 0
        while position < len(written):
            length, (reading, may_go_on) = 1, self._reading(written[position])
            if may_go_on and (
                phrase := self._phrase(written[position : position + _LONGEST_PHRASE])
            ):
                length, reading = phrase
            yield position, length, reading
            position += length

    def _phrase(self, ahead: Sequence[str]) -> tuple[int, Reading] | None:
        """How many of these words make one term, and how it reads."""
        forms = [self.grammar.form_of(word) for word in ahead]
        for length in range(len(forms), 1, -1):
            if term := self._same.get(tuple(form.stem for form in forms[:length])):
                first, weak = forms[0], term in self._weak
                return length, (first.folded, term, self._nouns[term], first.plural, False, weak)
        return None

    def _terms_in(self, text: str) -> frozenset[str]:
        return frozenset(map(self._term, text.split()))

    def _by_term(self, table: dict[str, list[str]]) -> dict[str, list[Word]]:
        by_term: dict[str, list[Word]] = {}
        for word, others in table.items():
            by_term.setdefault(self._term(word), []).extend(self.words(o)[0] for o in others)
        return by_term


def _spellings(source: str) -> frozenset[str]:
    """The words of a language's lists, without its comments and patterns."""
    lists = re.sub(r"(?m)^#.*", "", source.partition("\n[grammar]")[0])
    return frozenset(re.findall(r"[^\W\d_]{3,}", lists))


def _compiled(cues: dict[str, str]) -> dict[str, re.Pattern[str]]:
    """A cue's name in capitals stands for that cue in those that follow it."""
    patterns: dict[str, str] = {}
    for name, pattern in cues.items():
        patterns[name] = re.sub(r"[A-Z_]{4,}", lambda m: f"(?:{patterns[m[0].lower()]})", pattern)
    return {name: lenient_pattern(pattern) for name, pattern in patterns.items()}


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary((files("deskhand.business") / f"words/{language}.toml").read_text("utf-8"))
