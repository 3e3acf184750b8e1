"""What sort of thing each product is, judged by the last noun of its category, name and tags."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.products import Product

_CATEGORY_PARTS = re.compile(r"[>/,&]| and ", re.IGNORECASE)
_NAME_TAIL = re.compile(r" [-–|] |[,(:]| (?:with|for|w/) ", re.IGNORECASE)
_THEME_SHARE = 0.2


class Kinds:
    def __init__(
        self, catalog: Catalog, vocabulary: Vocabulary, is_common: Callable[[str], bool]
    ) -> None:
        self._is_common = is_common
        self._vocabulary = vocabulary
        self._categories: dict[str, set[str]] = defaultdict(set)
        named: dict[str, set[str]] = defaultdict(set)
        tagged: dict[str, set[str]] = defaultdict(set)
        for product in catalog.products.values():
            for part in _CATEGORY_PARTS.split(product.category):
                self._file(self._categories, part, product.id)
            name = _NAME_TAIL.split(product.name)[0]
            if " " in name or not product.category:
                self._file(named, name, product.id)
            for tag in product.tags:
                self._file(tagged, tag, product.id)
        self._products: dict[str, frozenset[str]] = {}
        for noun in self._categories.keys() | named.keys() | tagged.keys():
            direct = self._categories.get(noun, set()) | named.get(noun, set())
            # Shops tag a pump "bike", so a tag adds only products shelved with the real thing.
            shelves = {catalog.products[key].category for key in direct}
            alike = {
                key
                for key in tagged.get(noun, ())
                if not direct or catalog.products[key].category in shelves
            }
            self._products[noun] = frozenset(direct | alike)
        self._tags_only = tagged.keys() - named.keys() - self._categories.keys()
        self._themes = self._find_themes(catalog)

    def of(self, word: Word) -> frozenset[str]:
        """The ids of the products that are a `word`, or what shoppers mean by it."""
        own = self._products.get(word.noun, frozenset())
        if word.noun in self._categories:
            return own
        if word.weak or word.term in self._vocabulary.topics | self._vocabulary.option_words:
            return frozenset()
        if own and word.noun not in self._tags_only:
            return own
        stand_ins = self._vocabulary.stand_ins(word.term)
        return own.union(*(self._products.get(noun, ()) for noun in stand_ins))

    def is_category(self, word: Word) -> bool:
        return word.noun in self._categories

    def is_only_a_tag(self, word: Word) -> bool:
        return word.noun in self._tags_only and not self._vocabulary.stand_ins(word.term)

    def word_for(self, product: Product) -> str:
        """The narrowest noun for what this product is."""
        head = self._head(_NAME_TAIL.split(product.name)[0])
        if head is None or " " not in product.name or product.id not in self.of(head):
            return product.category
        is_noun = len(self.of(head)) > 1 or self._is_common(head.folded)
        return head.text.lower() if is_noun else product.category

    def is_theme(self, word: Word) -> bool:
        """What the whole shop is about, so that a "ski helmet" is any of its helmets."""
        return word.term in self._themes

    def _find_themes(self, catalog: Catalog) -> set[str]:
        shelves: dict[str, set[str]] = defaultdict(set)
        bearers: Counter[str] = Counter()
        for product in catalog.products.values():
            terms = self._vocabulary.terms(" ; ".join([product.category, *product.tags]))
            for term in terms & self._categories.keys():
                shelves[term].add(product.category)
                bearers[term] += 1
        least = _THEME_SHARE * len(catalog.products)
        return {
            term for term, count in bearers.items() if count >= least and len(shelves[term]) > 2
        }

    def _file(self, shelf: dict[str, set[str]], text: str, key: str) -> None:
        if head := self._head(text):
            shelf[head.noun].add(key)

    def _head(self, text: str) -> Word | None:
        """The last word that is no model number, acronym, colour or "Pro"."""
        nouns = [
            word
            for word in self._vocabulary.words(text)
            if len(word.text) > 2
            and word.text[0].isalpha()
            and (text.isupper() or not word.text.isupper())
            and word.term not in self._vocabulary.name_suffixes
        ]
        return nouns[-1] if nouns and not nouns[-1].stop else None
