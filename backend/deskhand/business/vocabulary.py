"""Reads text as words, so that questions and sources can be compared."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from py_rust_stemmers import SnowballStemmer

# "Oil-free" is one word, since it says the opposite of "oil".
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:['’][^\W\d_]+)*(?:-[Ff]ree\b)?|[$€£]|(?<=\d)[”\"]")
_DROPPED = re.compile(r"[\u0300-\u036f'’]")
_SIGNS = dict.fromkeys("$€£", "money") | dict.fromkeys('”"', "inch")
_STEMMER = SnowballStemmer("english")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    folded: str
    term: str
    """The stem, shared by all words that mean the same."""
    stop: bool
    weak: bool

    @property
    def matters(self) -> bool:
        return not (self.stop or self.weak)

    @property
    def plural(self) -> bool:
        return self.folded.endswith("s") and not self.folded.endswith("ss")

    @property
    def noun(self) -> str:
        """Like `term`, but a backpack is not backpacking."""
        return self.term + "ing" if self.folded.endswith(("ing", "ings")) else self.term


@lru_cache(maxsize=100_000)
def _fold_and_stem(word: str) -> tuple[str, str]:
    if word in _SIGNS:
        return word, _SIGNS[word]
    folded = _DROPPED.sub("", unicodedata.normalize("NFKD", word.casefold()))
    # The stemmer leaves "tvs" alone, for want of a vowel.
    is_acronyms = re.fullmatch(r"[^aeiouy\d]{2,}s", folded)
    return folded, folded[:-1] if is_acronyms else _STEMMER.stem_word(folded)


def _stems(text: str) -> tuple[str, ...]:
    return tuple(_fold_and_stem(word)[1] for word in _WORD.findall(text))


def _ways_to_say(same: dict[str, list[str]], related: dict[str, list[str]]) -> dict[str, list[str]]:
    ways: dict[str, list[str]] = {}
    for word, others in [*same.items(), *related.items()]:
        ways.setdefault(_stems(word)[0], [word]).extend(others)
    return ways


class Vocabulary:
    def __init__(self, source: str) -> None:
        data = tomllib.loads(source)
        self.spellings = frozenset(re.findall(r"[a-z]{3,}", source.partition("\n[cues]")[0]))
        self._stop = frozenset(data["stop"].split())
        self._weak = frozenset(_stems(data["weak"]))
        self._apart: dict[str, str] = data["apart"]
        self._same = {
            _stems(phrase): _stems(word)[0]
            for word, phrases in data["same"].items()
            for phrase in phrases
        }
        self._phrase_starts = {phrase[0] for phrase in self._same if len(phrase) > 1}
        self._related = self._as_terms(data["related"])
        self._stand_ins = self._as_terms(data["stand_ins"])
        self._size_letters = {k: _stems(v)[0] for k, v in data["size_letters"].items()}
        self.topics = frozenset(_stems(data["topics"]))
        self.option_words = frozenset(_stems(data["option_words"]))
        self.labels = frozenset(_stems(data["labels"]))
        self.vague = frozenset(_stems(data["vague"]))
        self.units = frozenset(_stems(data["units"]))
        self.option_names = frozenset(_stems(data["option_names"]))
        self.incidental = frozenset(_stems(data["incidental"]))
        self.figures = frozenset(_stems(data["figures"]))
        self.name_suffixes = frozenset(_stems(data["name_suffixes"])) | self.option_words
        self.aspects = frozenset(_stems(data["aspects"]))
        self.policies = frozenset(_stems(data["policies"]))
        self.grams_in: dict[str, float] = data["grams_in"]
        self.brand: str = _stems(data["brand"])[0]
        self.on_sale: str = _stems(data["on_sale"])[0]
        self._ways_to_say = _ways_to_say(data["same"], data["related"])
        amount = data["cues"]["amount"]
        self._cues = {
            name: re.compile(pattern.replace("AMOUNT", amount), re.IGNORECASE)
            for name, pattern in data["cues"].items()
        }

    def words(self, text: str) -> list[Word]:
        found = list(_WORD.finditer(text))
        forms = [_fold_and_stem(match[0]) for match in found]
        words: list[Word] = []
        position = 0
        while position < len(found):
            folded = forms[position][0]
            length, term = self._canonical(forms, position)
            start, end = found[position].start(), found[position + length - 1].end()
            stop = length == 1 and folded in self._stop
            weak = term in self._weak
            words.append(Word(text[start:end], start, end, folded, term, stop, weak))
            position += length
        return words

    def terms(self, text: str) -> frozenset[str]:
        return frozenset(word.term for word in self.words(text) if not word.stop)

    def option_terms(self, terms: Iterable[str]) -> frozenset[str]:
        """Terms as they apply to a variant, where "M" is a size."""
        return frozenset(self._size_letters.get(term, term) for term in terms)

    def related(self, term: str) -> frozenset[str]:
        # Whether something is "gluten-free" is answered by what speaks of gluten.
        base = _stems(term.rpartition("-")[0]) if "-" in term else ()
        return self._related.get(term, frozenset()).union(base, *map(self.related, base))

    def other_words_for(self, text: str) -> list[str]:
        """Words that a source might use in place of this text's, to widen a keyword search."""
        return [way for term in sorted(self.terms(text)) for way in self._ways_to_say.get(term, ())]

    def stand_ins(self, term: str) -> frozenset[str]:
        return self._stand_ins.get(term, frozenset())

    def compares(self, text: str) -> bool:
        """Whether it asks which product weighs least or most."""
        return bool(self.cue("lightest").search(text) or self.cue("heaviest").search(text))

    def cue(self, name: str) -> re.Pattern[str]:
        return self._cues[name]

    def _as_terms(self, table: dict[str, list[str]]) -> dict[str, frozenset[str]]:
        return {
            self.words(word)[0].term: frozenset(self.words(other)[0].term for other in others)
            for word, others in table.items()
        }

    def _canonical(self, forms: list[tuple[str, str]], position: int) -> tuple[int, str]:
        """How many words at `position` make one term, and that term."""
        folded, stem = forms[position]
        if stem in self._phrase_starts:
            ahead = tuple(form[1] for form in forms[position : position + 3])
            for length in range(len(ahead), 1, -1):
                if ahead[:length] in self._same:
                    return length, self._same[ahead[:length]]
        return 1, self._apart.get(folded) or self._same.get((stem,), stem)


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary((files("deskhand.business") / "words/en.toml").read_text("utf-8"))
