"""Answers "do you have…?": builds the search from a question, or narrows the last one."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from deskhand.agents.answer import Answer, combine
from deskhand.agents.extractive.desk import Desk, paragraph
from deskhand.agents.extractive.listing import list_matches, scope_of
from deskhand.agents.extractive.references import at_extreme, turn_to
from deskhand.agents.reading.question import Filters, Question
from deskhand.agents.tools.products import SearchProducts
from deskhand.business.vocabulary import Word
from deskhand.commerce.products import Product

_MOST_NAMES = 12
_MOST_SEARCHES = 3
_MOST_QUERY_WORDS = 16
_CENT = Decimal("0.01")


async def search(desk: Desk, question: Question) -> Answer:
    if desk.shop.vocabulary.cue("alternative").search(question.text) and (
        answer := await _cheaper_alternatives(desk, question)
    ):
        return answer
    answers = [await run_search(desk, question, call) for call in search_calls(desk, question)]
    answer = combine(answers)
    if len(answers) > 1 and answer.products:
        turn_to(desk.focus, answer.products)
    return answer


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
    vocabulary = desk.shop.vocabulary
    kept: list[Word] = []
    link: Word | None = None
    for word in words:
        if vocabulary.cue("negation").fullmatch(word.folded) and (kept or word.folded != "no"):
            link = word if kept or word.folded in ("non", "without") else None
        elif word.matters or question.mentions_cover(word):
            kept += [link, word] if link else [word]
            link = None
        elif kept and not link and vocabulary.cue("purpose").fullmatch(word.folded):
            link = word
    kept = kept[:_MOST_QUERY_WORDS]
    gaps = ["", *(question.text[a.end : b.start] for a, b in pairwise(kept))]
    joined = (
        (gap if gap in ("", "-", ".", "_", "/") else " ") + word.text[:25]
        for gap, word in zip(gaps, kept, strict=False)
    )
    return "".join(joined)


async def run_search(desk: Desk, question: Question, call: SearchProducts) -> Answer:
    matches = (await desk.lookups.make(call)).matches
    # A cook set that mentions stoves is no answer to "do you sell a stove?".
    merely_mentions = call.query and not matches.label and not _is_open_ended(desk, question)
    if matches.products and not merely_mentions:
        return list_matches(desk, call, matches, question.extreme)
    scope = scope_of(desk, call, call.query)
    if call.filters != Filters() and not merely_mentions:
        unfiltered = await desk.lookups.make(SearchProducts(query=call.query))
        if unfiltered.products:
            desk.focus.search = {"query": call.query}
            return _nothing_passes(desk, call.filters, unfiltered.products, scope)
    nothing = desk.say("search.nothing", scope=scope_of(desk, SearchProducts(query=""), call.query))
    desk.focus.product, desk.focus.listed, desk.focus.search = None, [], None
    return Answer(paragraph(nothing, _categories(desk)), found=False)


async def categories(desk: Desk, question: Question) -> Answer:
    if question.mentions or question.core or not desk.shop.catalog.categories:
        return await search(desk, question)
    return Answer(paragraph(_categories(desk)))


async def brands(desk: Desk, question: Question) -> Answer:
    call = search_call(query_of(desk, question, _without_labels(desk, question)), question.filters)
    products = (await desk.lookups.make(call)).products
    names = sorted({product.brand for product in products if product.brand}, key=str.casefold)
    scope = scope_of(desk, call, call.query)
    if not names:
        key = "search.no_brands" if products else "search.nothing"
        return Answer(desk.say(key, scope=scope), found=False)
    return Answer(desk.say("search.brands", scope=scope, names=_some(desk, names, 3 * _MOST_NAMES)))


def _without_labels(desk: Desk, question: Question) -> list[Word]:
    return [word for word in question.words if word.term not in desk.shop.vocabulary.labels]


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
        and not desk.shop.lexicon.kinds.is_only_a_tag(question.last_word_of(right))
        and not desk.shop.lexicon.kinds.is_only_a_tag(question.last_word_of(left))
    ]
    edges = pairwise([0, *cuts, len(question.text)])
    wishes = [[word for word in words if start <= word.start < end] for start, end in edges]
    return [wish for wish in wishes if any(map(question.mentions_cover, wish))] or [words]


def _narrows(desk: Desk, question: Question) -> bool:
    """Whether it adds to the last search, as "any under $100?" does."""
    kinds = desk.shop.lexicon.kinds
    if any(
        not (m.brand_only or kinds.is_only_a_tag(question.last_word_of(m)))
        for m in question.mentions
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
    # "What about red?" replaces the colour asked for before.
    replaces = not vocabulary.option_words.isdisjoint(vocabulary.terms(new.query))
    query = last.query
    for word in reversed(vocabulary.words(query)):
        if replaces and word.term in vocabulary.option_words:
            query = query[: word.start] + query[word.end :]
    earlier = last.arguments()
    if new.filters.on_price:
        earlier |= {"min_price": None, "max_price": None}
    query = " ".join(f"{new.query} {query}".split()[:_MOST_QUERY_WORDS])[:500]
    return SearchProducts.model_validate(earlier | new.arguments() | {"query": query})


async def _cheaper_alternatives(desk: Desk, question: Question) -> Answer | None:
    catalog = desk.shop.catalog.products
    named = [key for mention in question.named for key in mention.products]
    keys = named or ([desk.focus.product] if desk.focus.product else desk.focus.listed)
    ranked = at_extreme([catalog[key] for key in keys if key in catalog], "cheapest")
    kinds = [mention for mention in question.mentions if not mention.named]
    if not ranked or any(ranked[0].id not in mention.products for mention in kinds):
        return None
    kind = desk.shop.lexicon.kinds.word_for(ranked[0])
    call = SearchProducts(query=kind, max_price=float(ranked[0].prices[0] - _CENT))
    matches = (await desk.lookups.make(call)).matches
    if matches.products and matches.label:
        return list_matches(desk, call, matches, None)
    return Answer(desk.say("search.nothing_cheaper", product=desk.tag(ranked[0])), ranked[:1])


def _is_open_ended(desk: Desk, question: Question) -> bool:
    vocabulary = desk.shop.vocabulary
    about_sales = any(word.term == vocabulary.on_sale for word in question.words)
    return about_sales or vocabulary.cue("open_ended").search(question.text) is not None


def _nothing_passes(
    desk: Desk, filters: Filters, products: Sequence[Product], scope: str
) -> Answer:
    nothing = desk.say("search.nothing_passes", scope=scope)
    bound = filters.max_price if filters.max_price is not None else filters.min_price
    priced = [product for product in products if product.prices]
    if bound is None or not priced:
        return Answer(nothing)
    nearest = min(priced, key=lambda product: min(abs(price - bound) for price in product.prices))
    desk.focus.product, desk.focus.listed = nearest.id, [nearest.id]
    return Answer(paragraph(nothing, desk.say("search.nearest_price", product=desk.tag(nearest))))


def _categories(desk: Desk) -> str | None:
    names = [name for name, _ in desk.shop.catalog.categories.most_common()]
    return desk.say("search.categories", names=_some(desk, names, _MOST_NAMES)) if names else None


def _some(desk: Desk, names: Sequence[str], most: int) -> str:
    if len(names) <= most + 1:
        return desk.series(names)
    return desk.series([*names[:most], desk.say("search.more_names", count=len(names) - most)])
