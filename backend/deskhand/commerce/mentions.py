"""Finds where a text speaks of products: by code, by name, or by kind and brand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

from deskhand.business.bounds import Bound, bounds_in
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog, Postings
from deskhand.commerce.kinds import Kinds
from deskhand.commerce.names import Names, Phrase, own_dictionary
from deskhand.commerce.products import Product

_CODE = re.compile(r"\w(?:[\w./-]*\w)?")
_JOINED = re.compile(r"[\s\-–/.&+®™'’\"]*")
_LONGEST_NAME = 20
_MOST_NAMESAKES = 6
_AROUND = 20


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    products: frozenset[str]
    named: bool
    """It picks out particular products ("the Voyager"), not a kind of them ("hiking boots")."""
    brand_only: bool = False
    head_start: int = 0

    def covers(self, word: Word) -> bool:
        return self.start <= word.start < self.end

    def head(self, words: Sequence[Word]) -> Word:
        """The word in the noun's place."""
        return next(w for w in words if self.covers(w) and w.start >= self.head_start)


class Lexicon:
    def __init__(
        self,
        catalog: Catalog,
        vocabulary: Vocabulary,
        is_common: Callable[[str], bool],
        earlier: "Lexicon | None",
    ) -> None:
        """`earlier` is that of the catalogue's own earlier version."""
        if not vocabulary.is_known_to_embedder:
            is_common = own_dictionary(catalog, vocabulary)
        kinds, names = (earlier.kinds, earlier._names) if earlier else (None, None)
        self.kinds: Kinds = Kinds(catalog, vocabulary, is_common, kinds)
        self._names: Names = Names(catalog, vocabulary, is_common, names)
        self._catalog = catalog
        self._vocabulary = vocabulary
        self._bearers: Postings = catalog.postings(
            self._label_terms, earlier._bearers if earlier else {}
        )
        terms = cache(vocabulary.terms)
        self._brands = {terms(product.brand) for product in catalog.products.values()}
        self._in_category: dict[str, set[str]] = defaultdict(set)
        self._in_brand: dict[str, set[str]] = defaultdict(set)
        for product in catalog.products.values():
            for term in terms(product.category):
                self._in_category[term].add(product.id)
            for term in terms(product.brand):
                self._in_brand[term].add(product.id)

    def find(self, text: str) -> list[Mention]:
        coded = list(self._codes(text))
        words = self._vocabulary.words(text)
        # The "16 GB" of "at least 16 GB" is no part of a name.
        taken: list[Mention | Bound] = [*coded, *bounds_in(text, words, self._vocabulary)]
        for span in taken:
            words = [word for word in words if not span.covers(word)]
        found = sorted([*coded, *self._phrases(text, words)], key=lambda mention: mention.start)
        starts = {word.start: word for word in words}
        describing = {self._describing(text, *pair, starts) for pair in pairwise(found)}
        return [mention for mention in found if mention not in describing]

    def bearers(self, word: Word) -> set[str]:
        """The products with this word in their name, brand or category."""
        return set(self._bearers.get(word.term, ()))

    def shelved_under(self, word: Word) -> set[str]:
        """The products with this word in their category, or in their brand unless it is one
        that the whole shop is about: "tea cups" are not just those made by The Tea House."""
        branded = () if self.kinds.is_theme(word) else self._in_brand.get(word.term, ())
        return self._in_category.get(word.term, set()).union(branded)

    def _label_terms(self, product: Product) -> set[str]:
        labels = f"{product.name} ; {product.brand} ; {product.category}"
        return {word.term for word in self._vocabulary.words(labels)}

    def _describing(
        self, text: str, left: Mention, right: Mention, words: dict[int, Word]
    ) -> Mention | None:
        """The tent of "tent poles" or the phone of "capa de celular", which only describe."""
        head, other = (left, right) if self._vocabulary.grammar.head_first else (right, left)
        is_joined = self._vocabulary.cue("compound").fullmatch(text, left.end, right.start)
        is_a_tag = head.start in words and self.kinds.is_only_a_tag(words[head.start])
        if head.brand_only or is_a_tag or not is_joined:
            return None
        return other if not other.named or self._is_said_of(text, other, head) else None

    def _is_said_of(self, text: str, name: Mention, kind: Mention) -> bool:
        """The shop may sell a coffee called Espresso Roma, and an "espresso machine" too."""
        if kind.named or name.products & kind.products:
            return False
        both = text[min(name.start, kind.start) : max(name.end, kind.end)].casefold()
        descriptions = (self._catalog.products[key].description for key in kind.products)
        return any(both.removesuffix("s") in each.casefold() for each in descriptions)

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
        if first.stop or not (first.term in self._bearers or self.kinds.of(first)):
            return None, 1
        steps = list(self._narrowing(text, words, position))
        for length in range(len(steps), 0, -1):
            last, bearers = words[position + length - 1], steps[length - 1]
            phrase = self._phrase(text, words, position, position + length)
            if not last.stop and (mention := self._judge(phrase, bearers)):
                return mention, length
            if phrase.head is last and bearers & self.kinds.of(last):
                break  # These words describe a kind, so none of them is a name by itself.
        return None, 1

    def _narrowing(self, text: str, words: Sequence[Word], position: int) -> Iterator[set[str]]:
        """The products that bear the first word, the first two, and so on while any do."""
        bearers = self.bearers(words[position])
        yield bearers
        for left, right in pairwise(words[position : position + _LONGEST_NAME]):
            # In "lamps Acme" the kind is complete, and the brand a mention of its own.
            is_complete = left is words[position] and left.plural and self.kinds.is_category(left)
            if is_complete and self.shelved_under(right):
                return
            bearers = bearers.intersection(self._bearers.get(right.term, ()))
            if not (bearers and _JOINED.fullmatch(text, left.end, right.start)):
                return
            yield bearers

    def _judge(self, phrase: Phrase, bearers: set[str]) -> Mention | None:
        """The mention that these words make, unless they are just ordinary words."""
        words, head = phrase.words, phrase.head
        mention = partial(Mention, words[0].start, words[-1].end, head_start=head.start)
        kind = self.kinds.of(head)
        products = (bearers & kind) or bearers
        among = products if head.plural or self.kinds.is_category(head) else bearers
        whole = self._names.said_whole(among, phrase, is_kind=bool(kind))
        # "The T-shirt" is the one called just that, even in a shop with a shelf of T-shirts.
        is_the_one = len(whole) == 1 and phrase.is_definite and not head.plural
        if (
            len(words) == 1
            and kind
            and not is_the_one
            and self._is_plain(head, is_a_name=bool(whole))
        ):
            return mention(kind, named=False)
        if {word.term for word in words} in self._brands:
            return mention(frozenset(bearers), named=False, brand_only=True)
        if not kind and self._names.is_short_for(bearers, phrase):
            return mention(frozenset(bearers), named=True)
        if not (
            bearers & kind or (bearers and self._names.is_deliberate(phrase, whole=bool(whole)))
        ):
            return None
        if whole or self._singles_out(phrase, products):
            meant = whole or products
            return mention(frozenset(meant), named=not self._names.is_another_model(meant, phrase))
        # "Leather grips" are all the grips made of leather, not just those with it in their name.
        if kind and any(self.shelved_under(w).isdisjoint(products) for w in words if w is not head):
            return None
        return mention(frozenset(products), named=False)

    def _is_plain(self, word: Word, *, is_a_name: bool) -> bool:
        """A noun such as "boots", as opposed to a name or its last word, such as "Voyager"."""
        if self.kinds.is_category(word) or word.term not in self._bearers:
            return True
        return not is_a_name and (word.plural or word.text.islower() or word.text.isupper())

    def _singles_out(self, phrase: Phrase, products: set[str]) -> bool:
        """Whether part of a name is enough: "the Voyager", or "the desk lamp" if it is one."""
        own = [w for w in phrase.words if not (self.shelved_under(w) or self.kinds.of(w))]
        is_proper = phrase.has_model_number or any(map(self._names.is_proper, own))
        most = 1 if phrase.head.plural and self.kinds.of(phrase.head) else _MOST_NAMESAKES
        return len(products) <= (most if is_proper else 1 if phrase.is_definite else 0)

    def _phrase(self, text: str, words: Sequence[Word], start: int, end: int) -> Phrase:
        def touching(left: int) -> bool:
            inside = left >= 0 and left + 1 < len(words)
            return inside and not text[words[left].end : words[left + 1].start].strip(' *“"')

        own = [word for word in words[start:end] if not word.stop]
        before = words[start - 1] if touching(start - 1) else None
        left, right = words[start].start, words[end - 1].end
        around = f"{text[max(0, left - _AROUND) : left]}_{text[right : right + _AROUND]}"
        return Phrase(
            own,
            head=self._vocabulary.from_head(own)[0],
            before=before,
            after=words[end] if touching(end - 1) else None,
            is_definite=bool(before and self._vocabulary.cue("article").fullmatch(before.text)),
            is_placed_as_name=bool(self._vocabulary.cue("name_place").search(around)),
        )
