"""What sort of thing each product is, judged by the main noun of its category, name and tags."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog, Postings
from deskhand.commerce.products import Product

_MODEL_NUMBER = re.compile(r"\S*\d\S*|\b[A-Z]+(?= \d)")
_THEME_SHARE = 0.2
_THEME_SAMPLE = 500
_FEWEST_FOR_A_THEME = 12


class Kinds:
    def __init__(
        self,
        catalog: Catalog,
        vocabulary: Vocabulary,
        is_common: Callable[[str], bool],
        earlier: "Kinds | None",
    ) -> None:
        self._is_common = is_common
        self._vocabulary = vocabulary
        shelved, named, tagged = earlier._nouns if earlier else ({}, {}, {})
        shelved = self._categories = catalog.postings(self._in_category, shelved)
        named = catalog.postings(self._in_name, named)
        tagged = catalog.postings(self._in_tags, tagged)
        self._nouns: tuple[Postings, Postings, Postings] = shelved, named, tagged
        self._products = {
            noun: _members(catalog, *(nouns.get(noun, ()) for nouns in self._nouns))
            for noun in {*shelved, *named, *tagged}
        }
        self._tags_only = tagged.keys() - named.keys() - shelved.keys()
        self._themes = self._find_themes(catalog)

    def of(self, word: Word) -> frozenset[str]:
        """The ids of the products that are a `word`, or what shoppers mean by it."""
        vocabulary, own = self._vocabulary, self._products.get(word.noun, frozenset())
        if word.noun in self._categories:
            return own
        if word.weak or word.term in vocabulary.topics or word.term in vocabulary.option_words:
            return frozenset()
        if own and word.noun not in self._tags_only:
            return own
        return own.union(*(self._products.get(w.noun, ()) for w in vocabulary.stand_ins(word.term)))

    def is_category(self, word: Word) -> bool:
        return word.noun in self._categories

    def is_only_a_tag(self, word: Word) -> bool:
        return word.noun in self._tags_only and not self._vocabulary.stand_ins(word.term)

    def is_theme(self, word: Word) -> bool:
        """What the whole shop is about, so that a "ski helmet" is any of its helmets."""
        return word.term in self._themes

    def word_for(self, product: Product) -> str:
        """The narrowest noun for what this product is."""
        for head in self._heads(self._name_proper(product)):
            kind = self.of(head)
            if product.id in kind and (len(kind) > 1 or self._is_common(head.folded)):
                return head.text.lower()
        return product.category

    def _name_proper(self, product: Product) -> str:
        """Without what it comes with or is for."""
        return self._vocabulary.cue("name_tail").split(product.name)[0]

    def _find_themes(self, catalog: Catalog) -> set[str]:
        shelves = defaultdict[str, set[str]](set)
        bearers: Counter[str] = Counter()
        products = list(catalog.products.values())
        sample = products[:: 1 + len(products) // _THEME_SAMPLE]
        for product in sample:
            about = [product.category, *product.tags, *catalog.facts(product)]
            words = self._vocabulary.words(" ; ".join(about))
            for term in {w.term for w in words if {w.term, w.noun} & self._categories.keys()}:
                shelves[term].add(product.category)
                bearers[term] += 1
        least = _THEME_SHARE * len(sample)
        return {
            term
            for term, n in bearers.items()
            if n >= max(least, _FEWEST_FOR_A_THEME) and len(shelves[term]) > 2
        }

    def _in_category(self, product: Product) -> set[str]:
        return self._nouns_of(self._vocabulary.cue("category_break").split(product.category))

    def _in_name(self, product: Product) -> set[str]:
        may_say_what_it_is = " " in product.name or not product.category
        return self._nouns_of([self._name_proper(product)] if may_say_what_it_is else [])

    def _in_tags(self, product: Product) -> set[str]:
        # "A quiet wireless mouse." says what the product is, as a tag would.
        opening = self._vocabulary.cue("definition").match(product.description)
        return self._nouns_of([*product.tags, *(opening.groups() if opening else ())])

    def _nouns_of(self, texts: Sequence[str]) -> set[str]:
        return {head.noun for text in texts for head in self._heads(text)}

    def _heads(self, text: str) -> list[Word]:
        """The noun, passing over model numbers, colours and "Pro". An acronym may be the noun
        ("OLED TV") or a model ("Drill XR"), so the next word counts too, as it does for a kit."""
        vocabulary = self._vocabulary
        heads: list[Word] = []
        for word in vocabulary.from_head(vocabulary.words(_MODEL_NUMBER.sub(";", text))):
            is_link = heads and vocabulary.cue("compound").fullmatch(f" {word.text} ")
            if len(word.text) > 1 and word.term not in vocabulary.name_suffixes and not is_link:
                heads += [] if word.stop else [word]
                is_acronym = word.text.isupper() and not text.isupper()
                if not (is_acronym or word.term in vocabulary.collectives):
                    break
        return heads


def _members(
    catalog: Catalog, shelved: Sequence[str], named: Sequence[str], tagged: Sequence[str]
) -> frozenset[str]:
    """Shops tag a pump "bike", so a tag adds only products shelved with the real thing."""
    certain = {*shelved, *named}
    shelves = {catalog.products[key].category for key in certain}
    alike = (key for key in tagged if not certain or catalog.products[key].category in shelves)
    return frozenset([*certain, *alike])
