"""Builds a product search from a question, or narrows the last search by it."""

import re
from collections.abc import Sequence
from itertools import filterfalse, pairwise

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.reading.question import Filters, Question
from deskhand.agents.tools.products import SearchProducts
from deskhand.agents.tools.tool import LONGEST_QUERY
from deskhand.business.bounds import bounds_in
from deskhand.business.vocabulary import Word

_MOST_SEARCHES = 3
_MOST_QUERY_WORDS = 16
_LONGEST_WORD = 25


def search_calls(desk: Desk, question: Question) -> list[SearchProducts]:
    queries = [query_of(desk, question, words) for words in _wishes(desk, question)]
    calls = [search_call(query, question.filters) for query in queries[:_MOST_SEARCHES]]
    if desk.focus.search and _narrows(desk, question):
        last = SearchProducts.model_validate(desk.focus.search)
        return [_narrowed(desk, last, calls[0])]
    return calls


def search_call(query: str, filters: Filters) -> SearchProducts:
    low, high = (None if p is None else float(p) for p in (filters.min_price, filters.max_price))
    return SearchProducts(query=query, min_price=low, max_price=high, in_stock=filters.in_stock)


def query_of(desk: Desk, question: Question, words: Sequence[Word]) -> str:
    """The words that say what is wanted, with the few that say how they relate."""
    kept = _telling_words(desk, question, words)[:_MOST_QUERY_WORDS]
    joints = ["", *(_joint(desk, question.text[a.end : b.start], a, b) for a, b in pairwise(kept))]
    return "".join(j + word.text[:_LONGEST_WORD] for j, word in zip(joints, kept, strict=False))


def _joint(desk: Desk, gap: str, left: Word, right: Word) -> str:
    """A comma stands for words left out, lest "tent that is green" read as a kind of green."""
    if gap in ("", "-", ".", "_", "/"):
        return gap
    if desk.shop.vocabulary.cue("compound").fullmatch(gap):
        return re.sub(r"\s+", " ", gap)
    return ", " if gap.strip() and not (left.stop or right.stop) else " "


def _telling_words(desk: Desk, question: Question, words: Sequence[Word]) -> list[Word]:
    vocabulary = desk.shop.vocabulary
    bounds = list(bounds_in(question.text, words, vocabulary))
    kept: list[Word] = []
    # These are kept only if a telling word follows them: "without", or "something for".
    link: list[Word] = []
    vague: list[Word] = []
    for word in words:
        is_empty = word.term in vocabulary.aspects | vocabulary.vague
        is_bound = any(bound.covers(word) for bound in bounds)
        if question.mentions_cover(word) or is_bound or (word.matters and not is_empty):
            kept += [*link, word]
            link = []
        elif vocabulary.cue("negation").fullmatch(word.folded):
            # The "not" of "do you not sell tents?" rules nothing out.
            stands_alone = vocabulary.cue("lacking").fullmatch(word.folded)
            link = [word] if kept or vague or stands_alone else []
        elif vocabulary.cue("purpose").fullmatch(word.folded) and not link and (kept or vague):
            link = [word] if kept else [*vague, word]
        elif word.term in vocabulary.vague:
            vague = [word]
    return kept


def _wishes(desk: Desk, question: Question) -> list[Sequence[Word]]:
    """The words of each thing wanted: "tents and stoves" is two searches."""
    start, end = question.clause
    # In "a jacket that is waterproof", the clause after the request belongs to it.
    if desk.shop.vocabulary.cue("relative_clause").match(question.text, end):
        end = len(question.text)
    asked = [word for word in question.words if start <= word.start < end]
    words = asked if any(map(question.mentions_cover, asked)) else list(question.words)
    kinds = [m for m in question.mentions if not m.brand_only]
    conjunction = desk.shop.vocabulary.cue("conjunction")
    cuts = [
        joint.start()
        for left, right in pairwise(kinds)
        if (joint := conjunction.search(question.text, left.end, right.start))
        and not desk.shop.lexicon.kinds.is_only_a_tag(right.head(question.words))
        and not desk.shop.lexicon.kinds.is_only_a_tag(left.head(question.words))
    ]
    edges = pairwise([0, *cuts, len(question.text)])
    wishes = [[word for word in words if start <= word.start < end] for start, end in edges]
    return [wish for wish in wishes if any(map(question.mentions_cover, wish))] or [words]


def _narrows(desk: Desk, question: Question) -> bool:
    """Whether it adds to the last search, as "any under $100?" does."""
    kinds, vocabulary = desk.shop.lexicon.kinds, desk.shop.vocabulary
    said = (word.folded for word in question.words)
    opening = next(filterfalse(vocabulary.cue("conjunction").fullmatch, said), "")
    if question.follows_up and vocabulary.cue("purpose").fullmatch(opening):
        return True
    if any(
        not (m.brand_only or kinds.is_only_a_tag(m.head(question.words))) for m in question.mentions
    ):
        return False
    if desk.shop.vocabulary.cue("whole_shop").search(question.text):
        return False
    # A plural that is no product of ours ("what about kayaks?") starts afresh.
    new_kind = any(
        w.matters and w.plural and not question.mentions_cover(w) for w in question.words
    )
    refers_back = question.follows_up or question.pointer or not question.core
    return bool(refers_back) and not (new_kind and not question.pointer)


def _narrowed(desk: Desk, last: SearchProducts, new: SearchProducts) -> SearchProducts:
    vocabulary = desk.shop.vocabulary

    def option_kind(word: Word) -> str | None:
        is_named = word.term in vocabulary.option_words
        return "word" if is_named else "number" if word.term[0].isdigit() else None

    # "What about red?" replaces the colour asked for before, and "in a 9?" the size.
    replaced = set(map(option_kind, vocabulary.words(new.query))) - {None}
    query = last.query
    for word in reversed(vocabulary.words(query)):
        if option_kind(word) in replaced:
            query = query[: word.start] + query[word.end :]
    earlier = last.arguments()
    if new.filters.on_price:
        earlier |= {"min_price": None, "max_price": None}
    parts = (" ".join(part.split()) for part in f"{query},{new.query}".split(","))
    query = ", ".join(dict.fromkeys(filter(None, parts)))[:LONGEST_QUERY]
    return SearchProducts.model_validate(earlier | new.arguments() | {"query": query})
