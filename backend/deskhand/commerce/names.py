"""Tells a product's name from the same words in their everyday sense."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from deskhand.business.grammar import fold
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog


@dataclass(frozen=True)
class Phrase:
    """Words that all occur in some product's name, brand or category."""

    words: Sequence[Word]
    head: Word
    """The one in the noun's place."""
    before: Word | None
    after: Word | None
    """Each neighbour is None unless only a space stands between."""
    is_definite: bool
    is_placed_as_name: bool
    """It stands where little but a name would, as on either side of "vs"."""

    @property
    def has_model_number(self) -> bool:
        """Such as "X200", which reads as two words with nothing between them."""
        return any(a.end == b.start and a.text.isalpha() for a, b in pairwise(self.words))


class Names:
    def __init__(
        self,
        catalog: Catalog,
        vocabulary: Vocabulary,
        is_common: Callable[[str], bool],
        earlier: "Names | None",
    ) -> None:
        self._catalog = catalog
        self._vocabulary = vocabulary
        self._is_common = is_common
        self._ordinary = vocabulary.topics | vocabulary.option_words
        self._terms: dict[str, tuple[str, ...]] = catalog.read_each(
            lambda product: tuple(vocabulary.terms_in_order(product.name)),
            earlier._terms if earlier else {},
        )
        self._by_length: dict[int, set[str]] = defaultdict(set)
        for key, terms in self._terms.items():
            self._by_length[len(set(terms))].add(key)

    def said_whole(self, products: set[str], phrase: Phrase, *, is_kind: bool) -> set[str]:
        """Those whose every name word is said, the longest names winning."""
        terms, head = {word.term for word in phrase.words}, phrase.head
        lengths = range(1, len(terms) + 1)
        short = (key for n in lengths for key in products & self._by_length.get(n, set()))
        said = {key for key in short if terms.issuperset(self._terms[key])}
        if head.plural and is_kind:
            # "Wool Hat" is one product, but "wool hats" are all of them.
            said = {
                key
                for key in said
                if head.term not in self._terms[key]
                or head.folded in fold(self._catalog.products[key].name)
            }
        longest = max((len(self._terms[key]) for key in said), default=0)
        return {key for key in said if len(self._terms[key]) == longest}

    def is_deliberate(self, phrase: Phrase, *, whole: bool) -> bool:
        """A shop may sell a lamp called Signal, and still be told of a bad signal."""
        first = phrase.words[0]
        telling = [
            w
            for w in phrase.words
            if w.matters and len(w.text) > 1 and w.term not in self._ordinary
        ]
        if len(phrase.words) > 1:
            return whole or phrase.has_model_number or any(w.text[0].isalpha() for w in telling)
        capitalised = phrase.before is not None and first.text.istitle()
        if not telling or not first.text[0].isalpha():
            return whole and phrase.is_definite and (capitalised or bool(telling))
        stands_out = whole and (phrase.is_definite or phrase.before is None)
        return stands_out or capitalised or not self._is_common(first.folded)

    def is_short_for(self, products: set[str], phrase: Phrase) -> bool:
        """An everyday word that opens one product's name, as in "harbor vs sidama"."""
        first = phrase.words[0]
        if not (phrase.is_placed_as_name and first.matters) or first.term in self._ordinary:
            return False
        return len(products) == 1 and all(self._terms[key][:1] == (first.term,) for key in products)

    def is_proper(self, word: Word) -> bool:
        return word.text[0].isupper() or not self._is_common(word.folded)

    def is_another_model(self, products: set[str], phrase: Phrase) -> bool:
        """The "iPhone 16" and the "iPhone 15 Pro" are not the iPhone 15."""
        after, said = phrase.after, {word.term for word in phrase.words}
        if after is None or after.term in self._vocabulary.option_words:
            return False
        if after.term in self._vocabulary.name_suffixes:
            return True
        unsaid = ({*self._terms[key]} - said for key in products)
        numbered = all(any(term[0].isdigit() for term in terms) for terms in unsaid)
        return after.text[0].isdigit() and numbered


def own_dictionary(catalog: Catalog, vocabulary: Vocabulary) -> Callable[[str], bool]:
    """Tells common words by the shop's own use of them: in lower case, or after "of" or "for"."""
    names = (vocabulary.words(product.name) for product in catalog.products.values())
    linked = {word.term for name in names for link, word in pairwise(name) if link.stop}
    common = vocabulary.terms(" ; ".join(catalog.everyday_words())) | linked
    return lambda word: vocabulary.knows(word) or vocabulary.terms(word) <= common
