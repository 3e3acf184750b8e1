"""A policy may differ by department, and a shopper names the product, not where it is shelved."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from deskhand.agents.shop import Shop
from deskhand.business.vocabulary import Word
from deskhand.commerce.mentions import Mention
from deskhand.knowledge.passages import Passage


@dataclass(frozen=True)
class Rules:
    """A passage's sentences, as they bear on some products."""

    own: Sequence[str] = ()
    """Laid down for the department of them all: "Furniture can be returned within 7 days"."""
    naming: Sequence[str] = ()
    """All that name the department of any of them."""
    foreign: Sequence[str] = ()
    """Laid down for other departments only."""


def rules_in(shop: Shop, passage: Passage, products: Set[str]) -> Rules:
    if not products or is_headed_for(shop, passage, products):
        return Rules()
    own, naming, foreign = list[str](), list[str](), list[str]()
    for sentence in passage.sentences:
        goods = _goods_in(shop, sentence)
        covered = {key for mention in goods for key in mention.products & products}
        if covered:
            naming.append(sentence)
        if goods and covered in (products, set()) and _lays_down(shop, sentence, goods[0]):
            (own if covered else foreign).append(sentence)
    return Rules(own, naming, foreign)


def is_headed_for(shop: Shop, passage: Passage, products: Set[str]) -> bool:
    return any(products <= shelf for shelf in _shelves(shop, passage.heading))


def missed_department(shop: Shop, found: Sequence[Passage], products: Set[str]) -> str | None:
    """The products' category, if its own part of a policy may be among the passages not found."""
    catalog = shop.catalog.products
    categories = {catalog[key].category for key in products if key in catalog}
    if len(categories) != 1 or not found:
        return None
    if any(is_headed_for(shop, passage, products) for passage in found):
        return None
    are_by_department = sum(any(_shelves(shop, passage.heading)) for passage in found) > 1
    unseen = (p for p in shop.help.passages_of[found[0].article.id] if p not in found)
    shelves = (shelf for p in unseen for shelf in _shelves(shop, f"{p.section}\n{p.text}"))
    is_missed = are_by_department or any(products <= shelf for shelf in shelves)
    return categories.pop() if is_missed else None


def _shelves(shop: Shop, text: str) -> Iterator[frozenset[str]]:
    kinds = shop.lexicon.kinds
    return (kinds.of(word) for word in shop.vocabulary.words(text) if kinds.is_category(word))


def _goods_in(shop: Shop, sentence: str) -> list[Mention]:
    kinds, words = shop.lexicon.kinds, shop.vocabulary.words(sentence)

    def is_a_class(word: Word) -> bool:
        is_a_kind = word.plural and kinds.of(word) and not kinds.is_only_a_tag(word)
        return kinds.is_category(word) or bool(is_a_kind)

    if not any(map(is_a_class, words)):
        return []
    return [m for m in shop.lexicon.find(sentence) if is_a_class(m.head(words))]


def _lays_down(shop: Shop, sentence: str, goods: Mention) -> bool:
    """Whether it is about those goods alone, as "all but electronics have 30 days" is not."""
    cue = shop.vocabulary.cue
    is_subject = cue("rule_lead").fullmatch(sentence, 0, goods.start)
    return bool(is_subject) and not cue("the_rest").search(sentence)
