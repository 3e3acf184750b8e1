"""Finds where a text speaks of products: by code, by name, or by kind and brand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.kinds import Kinds

_CODE = re.compile(r"\w(?:[\w./-]*\w)?")
_JOINED = re.compile(r"[\s\-–/.&+®™'’\"]*")
_LONGEST_NAME = 20
_MOST_NAMESAKES = 6


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    products: frozenset[str]
    named: bool
    """It picks out particular products ("the Alpine"), not a kind of them ("hiking boots")."""
    brand_only: bool = False

    def covers(self, word: Word) -> bool:
        return self.start <= word.start < self.end


class Lexicon:
    def __init__(
        self, catalog: Catalog, vocabulary: Vocabulary, is_common: Callable[[str], bool]
    ) -> None:
        self.kinds = Kinds(catalog, vocabulary, is_common)
        self._catalog = catalog
        self._vocabulary = vocabulary
        self._is_common = is_common
        self._bearers: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, tuple[str, ...]] = {}
        self._brands = {vocabulary.terms(p.brand) for p in catalog.products.values()}
        self._shelved: dict[str, set[str]] = defaultdict(set)
        for product in catalog.products.values():
            name = vocabulary.words(product.name)
            self._names[product.id] = tuple(word.term for word in name if not word.stop)
            shelf = vocabulary.words(f"{product.brand} ; {product.category}")
            for word in shelf:
                self._shelved[word.term].add(product.id)
            for word in name + shelf:
                self._bearers[word.term].add(product.id)

    def find(self, text: str) -> list[Mention]:
        coded = list(self._codes(text))
        words = [w for w in self._vocabulary.words(text) if not any(m.covers(w) for m in coded)]
        found = sorted([*coded, *self._phrases(text, words)], key=lambda mention: mention.start)
        # In "tent poles" the tent only describes the poles.
        return [
            mention
            for mention, following in zip(found, [*found[1:], None], strict=False)
            if mention.named
            or following is None
            or following.brand_only
            or text[mention.end : following.start].strip()
        ]

    def bearers(self, word: Word) -> set[str]:
        """The products with this word in their name, brand or category."""
        return self._bearers.get(word.term, set())

    def shelved_under(self, word: Word) -> set[str]:
        """The products with this word in their brand or category."""
        return self._shelved.get(word.term, set())

    def _codes(self, text: str) -> Iterator[Mention]:
        for match in _CODE.finditer(text):
            code = match[0]
            # A plain word or number is a code only when it is all that was said.
            distinct = not (code.isalpha() or (code.isdigit() and len(code) < 5))
            product = self._catalog.by_code(code)
            if product and (distinct or (code == text.strip() and code.isdigit())):
                yield Mention(match.start(), match.end(), frozenset([product.id]), named=True)

    def _phrases(self, text: str, words: Sequence[Word]) -> Iterator[Mention]:
        position = 0
        while position < len(words):
            mention, length = self._longest_at(text, words, position)
            if mention:
                yield mention
            position += length

    def _longest_at(
        self, text: str, words: Sequence[Word], position: int
    ) -> tuple[Mention | None, int]:
        first = words[position]
        if first.stop:
            return None, 1
        steps: list[set[str]] = [self.bearers(first)]
        for index in range(position + 1, min(len(words), position + _LONGEST_NAME)):
            joined = _JOINED.fullmatch(text, words[index - 1].end, words[index].start)
            ends_kind = words[index - 1].plural and self.kinds.is_category(words[index - 1])
            if not joined or (
                ends_kind and index == position + 1 and self.shelved_under(words[index])
            ):
                break
            if not (shared := steps[-1] & self.bearers(words[index])):
                break
            steps.append(shared)
        before = words[position - 1] if position else None
        if before and text[before.end : first.start].strip(' *“"'):
            before = None
        for length in range(len(steps), 0, -1):
            span = words[position : position + length]
            if not span[-1].stop and (mention := self._judge(span, steps[length - 1], before)):
                return mention, length
            if steps[length - 1] & self.kinds.of(span[-1]):
                break  # These words describe a kind, so none of them is a name by itself.
        return None, 1

    def _judge(
        self, span: Sequence[Word], bearers: set[str], before: Word | None
    ) -> Mention | None:
        """The mention that these words make, unless they are just ordinary words."""
        words = [word for word in span if not word.stop]
        terms = {word.term for word in words}
        start, end, last = span[0].start, span[-1].end, span[-1]
        kind = self.kinds.of(last)
        if len(words) == 1 and kind and (self._is_plain(last) or self.kinds.is_category(last)):
            return Mention(start, end, kind, named=False)
        if terms in self._brands:
            return Mention(start, end, frozenset(bearers), named=False, brand_only=True)
        products = (bearers & kind) or bearers
        whole = self._whole_names(products, words)
        if not products or not (self._is_deliberate(words, before, bool(whole)) or bearers & kind):
            return None
        own = [w for w in words if w.term not in self._shelved and not self.kinds.of(w)]
        proper = any(w.text[0].isupper() or not self._is_common(w.folded) for w in own)
        definite = before is not None and before.folded == "the" and len(products) == 1
        few = len(products) <= (1 if kind and last.plural else _MOST_NAMESAKES)
        if whole or definite or (proper and few):
            return Mention(start, end, frozenset(whole or products), named=True)
        # "Leather grips" are all the grips made of leather, not just those with it in their name.
        if kind and any(self.shelved_under(word).isdisjoint(products) for word in words[:-1]):
            return None
        return Mention(start, end, frozenset(products), named=False)

    def _is_plain(self, word: Word) -> bool:
        """A noun such as "boots", as opposed to the last word of one name, such as "Cartel"."""
        return word.plural or word.text.islower() or not self.bearers(word)

    def _whole_names(self, products: set[str], words: Sequence[Word]) -> set[str]:
        """Those whose every name word is said, the longest names winning."""
        terms = {word.term for word in words}
        said = {key for key in products if self._names[key] and terms.issuperset(self._names[key])}
        if words[-1].plural and self.kinds.of(words[-1]):
            # "Wool Hat" is one product, but "wool hats" are all of them.
            last = words[-1].folded
            said = {
                key
                for key in said
                if words[-1].term not in self._names[key]
                or last in self._catalog.products[key].name.casefold()
            }
        longest = max((len(self._names[key]) for key in said), default=0)
        return {key for key in said if len(self._names[key]) == longest}

    def _is_deliberate(self, words: Sequence[Word], before: Word | None, whole: bool) -> bool:
        vocabulary = self._vocabulary
        telling = [
            word
            for word in words
            if word.matters
            and len(word.text) > 1
            and word.term not in vocabulary.topics
            and word.term not in vocabulary.option_words
        ]
        after_article = before is not None and before.folded == "the"
        capitalised = before is not None and words[0].text.istitle()
        if len(words) > 1:
            return whole or any(word.text[0].isalpha() for word in telling)
        if not telling:
            return whole and capitalised and after_article
        if not words[0].text[0].isalpha():
            return whole and after_article
        rare = not self._is_common(words[0].folded)
        return rare or capitalised or (whole and (after_article or before is None))
