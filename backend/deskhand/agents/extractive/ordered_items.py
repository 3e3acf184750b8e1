"""Reads which of an order's items a shopper means, and how many."""

import re
from collections.abc import Sequence

from deskhand.agents.reading.question import Question
from deskhand.agents.reading.wishes import wish_reader
from deskhand.agents.shop import Shop
from deskhand.business.vocabulary import Word
from deskhand.commerce.orders import OrderItem

_COUNT = re.compile("[1-9][0-9]?")
# "2 pairs of the socks"
_MOST_WORDS_AFTER_COUNT = 4

Naming = dict[OrderItem, list[Word]]


def items_named(question: Question, items: Sequence[OrderItem], shop: Shop) -> Naming:
    """Each with the words that name it. Of two jackets, "the rain jacket" names one."""
    naming = {item: _words_for(item, question, shop) for item in items}
    return {
        item: words
        for item, words in naming.items()
        if words and not any(set(words) < set(others) for others in naming.values())
    }


def items_meant(
    question: Question, items: Sequence[OrderItem], shop: Shop
) -> dict[str, int | None]:
    """Keys and quantities, None being all. Empty if it is unclear which."""
    cue = wish_reader(shop.business.language).cue
    named = items_named(question, items, shop)
    kept = items_kept(question, items, shop)
    wanted = {item: words for item, words in named.items() if item not in kept}
    takes_all = cue("everything").search(question.text)
    if not wanted:
        return {item.key: None for item in items if takes_all and item not in kept}
    if len({tuple(words) for words in wanted.values()}) < len(wanted) and not takes_all:
        return {}
    counts = {item.key: _quantity(question, words[0], shop) for item, words in wanted.items()}
    last = max(wanted, key=lambda item: wanted[item][0].start)
    counts[last.key] = counts[last.key] or count_after(question, wanted[last][0].end, shop)
    return counts


def items_kept(question: Question, items: Sequence[OrderItem], shop: Shop) -> set[OrderItem]:
    """Those named only to be left out, as in "not the socks"."""
    named = items_named(question, items, shop)
    return {item for item, words in named.items() if _is_left_out(question.text, words, shop)}


def count_after(question: Question, start: int, shop: Shop) -> int | None:
    """As in "the socks, only 2 of them"."""
    reader = wish_reader(shop.business.language)
    written = reader.count_in(question.text, start)
    if reader.cue("one_word").fullmatch(written):
        return 1
    terms = (word.term for word in shop.vocabulary.words(written))
    return next((int(term) for term in terms if _COUNT.fullmatch(term)), None)


def _is_left_out(text: str, words: Sequence[Word], shop: Shop) -> bool:
    cue, start = wish_reader(shop.business.language).cue, words[0].start
    leads = [lead.end() for lead in cue("except").finditer(text, 0, start)]
    if leads and not cue("except_end").search(text, leads[-1], start):
        return True
    return any(cue("except_after").match(text, word.end) for word in words)


def _words_for(item: OrderItem, question: Question, shop: Shop) -> list[Word]:
    vocabulary, words = shop.vocabulary, [word for word in question.words if word.matters]
    products, name = shop.catalog.products, item.name.casefold()
    mentions = [
        mention
        for mention in question.mentions
        if any(name.startswith(products[key].name.casefold()) for key in mention.products)
    ]
    nouns = {word.noun for word in vocabulary.words(item.name) if word.text.isalpha()}
    naming = [w for w in words if w.noun in nouns or any(m.covers(w) for m in mentions)]
    # A size or a colour tells two items apart, but names none.
    naming = [w for w in naming if not vocabulary.option_terms([w.term]) & vocabulary.option_words]
    options = vocabulary.option_terms(vocabulary.terms(item.label))
    details = [w for w in words if w not in naming and vocabulary.option_terms([w.term]) <= options]
    return naming + details if naming else []


def _quantity(question: Question, first: Word, shop: Shop) -> int | None:
    before = [word for word in question.words if word.end <= first.start]
    near = before[-_MOST_WORDS_AFTER_COUNT:]
    one = wish_reader(shop.business.language).cue("one")
    if near and one.search(question.text, near[0].start, first.start):
        return 1
    for lead, word in zip([None, *before], before, strict=False):
        is_size = lead is not None and lead.term in shop.vocabulary.labels
        is_count = _COUNT.fullmatch(word.term)
        between = [other for other in near if other.start > word.start and other.matters]
        if word in near and is_count and not (is_size or between):
            return int(word.term)
    return None
