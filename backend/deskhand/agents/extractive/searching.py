"""Answers "do you have…?", and what the shop sells in general."""

from collections.abc import Sequence
from decimal import Decimal

from deskhand.agents.answer import Answer, combine
from deskhand.agents.extractive.desk import Desk, paragraph
from deskhand.agents.extractive.listing import MOST_NAMED, list_closest, list_matches, scope_of
from deskhand.agents.extractive.queries import query_of, search_call, search_calls
from deskhand.agents.extractive.references import at_extreme, turn_to
from deskhand.agents.reading.question import Filters, Question
from deskhand.agents.tools.product_search import Matches
from deskhand.agents.tools.products import SearchProducts
from deskhand.business.grammar import FREE_OF
from deskhand.business.vocabulary import Word
from deskhand.commerce.products import Product

_MOST_NAMES = 12
_CENT = Decimal("0.01")


async def search(desk: Desk, question: Question) -> Answer:
    if desk.shop.vocabulary.cue("alternative").search(question.text) and (
        answer := await _alternatives(desk, question)
    ):
        return answer
    answers = [await run_search(desk, question, call) for call in search_calls(desk, question)]
    answer = combine(answers)
    if len(answers) > 1 and answer.products:
        turn_to(desk.focus, answer.products)
    return answer


async def run_search(desk: Desk, question: Question, call: SearchProducts) -> Answer:
    if not desk.shop.catalog.products:
        return Answer(desk.say("help.nothing"), found=False)
    matches = (await desk.lookups.make(call)).matches
    # A cook set that mentions stoves is no answer to "do you sell a stove?".
    is_open_ended = desk.shop.vocabulary.cue("open_ended").search(question.text)
    merely_mentions = matches.by_description and not is_open_ended
    if matches.instead and (merely_mentions or _is_misread(matches)):
        return list_closest(desk, matches.instead)
    if matches.products and not merely_mentions:
        return list_matches(desk, call, matches, question.extreme)
    scope = scope_of(desk, call, call.query)
    if call.filters != Filters() and not merely_mentions:
        unfiltered = await desk.lookups.make(SearchProducts(query=call.query))
        if unfiltered.products:
            desk.focus.search = {"query": call.query}
            return _nothing_passes(desk, call.filters, unfiltered.products, scope)
    if closest := matches.instead or await _but_for_one_word(desk, question, call):
        return list_closest(desk, closest)
    nothing = desk.say("search.nothing", scope=scope_of(desk, SearchProducts(query=""), call.query))
    desk.focus.product, desk.focus.listed, desk.focus.search = None, [], None
    return Answer(paragraph(nothing, _categories(desk)), found=False, is_final=True)


async def _but_for_one_word(
    desk: Desk, question: Question, call: SearchProducts
) -> Sequence[Product]:
    """No description need say "stylish" for "something waterproof and stylish" to find a coat."""
    vocabulary, query = desk.shop.vocabulary, call.query
    if question.mentions or not any(word.term in vocabulary.vague for word in question.words):
        return ()
    said = [w for w in vocabulary.words(query) if w.matters and w.term not in vocabulary.vague]
    unknown = [word for word in said if not desk.shop.products.describes_any(word)]
    # What must be free of something is no matter of taste.
    if len(unknown) != 1 or unknown[0].term.endswith(FREE_OF):
        return ()
    [word] = unknown
    # Without its last word, "something for fishing under $50" asks for nothing in particular.
    is_the_need = any(map(vocabulary.cue("purpose").fullmatch, query[: word.start].split()))
    if len(said) == 1 and (is_the_need or not question.narrows):
        return ()
    rest = " ".join(f"{query[: word.start]}{query[word.end :]}".strip(" ,").split())
    products = (await desk.lookups.make(call.model_copy(update={"query": rest}))).matches.full
    return at_extreme(products, question.extreme) if question.extreme else products


def _is_misread(matches: Matches) -> bool:
    """For "pendant glass", a glass pendant is a better answer than all the shop's glass."""
    best = matches.instead[0].id
    is_wanting = bool(matches.unmet) and not any(quality.unwanted for quality in matches.unmet)
    return is_wanting and all(product.id != best for product in matches.products)


async def categories(desk: Desk, question: Question) -> Answer:
    if question.mentions or question.core or question.narrows or not desk.shop.catalog.categories:
        return await search(desk, question)
    # A model needs this look-up even though the answer below does not.
    await desk.lookups.make(SearchProducts(query=""))
    return Answer(paragraph(_categories(desk)))


async def brands(desk: Desk, question: Question) -> Answer:
    call = search_call(query_of(desk, question, _without_labels(desk, question)), question.filters)
    products = (await desk.lookups.make(call)).products
    names = sorted({product.brand for product in products if product.brand}, key=str.casefold)
    scope = scope_of(desk, call, call.query)
    if not names:
        key = "search.no_brands" if products else "search.nothing"
        return Answer(desk.say(key, scope=scope), found=False)
    return Answer(
        desk.say(
            "search.brands",
            count=len(names),
            scope=scope,
            names=_some(desk, names, 3 * _MOST_NAMES),
        )
    )


def _without_labels(desk: Desk, question: Question) -> list[Word]:
    return [word for word in question.words if word.term not in desk.shop.vocabulary.labels]


async def _alternatives(desk: Desk, question: Question) -> Answer | None:
    catalog = desk.shop.catalog.products
    named = [key for mention in question.named for key in mention.products]
    keys = named or ([desk.focus.product] if desk.focus.product else desk.focus.listed)
    ranked = at_extreme([catalog[key] for key in keys if key in catalog], "cheapest")
    kinds = [mention for mention in question.mentions if not mention.named]
    if not ranked or any(ranked[0].id not in mention.products for mention in kinds):
        return None
    kind = desk.shop.lexicon.kinds.word_for(ranked[0])
    cheaper = question.extreme == "cheapest"
    below = float(ranked[0].prices[0] - _CENT) if cheaper else None
    call = SearchProducts(query=kind, max_price=below)
    matches = (await desk.lookups.make(call)).matches
    # A dry bag is no cheaper sleeping bag.
    shelves = {product.category for product in matches.products if product.id not in keys}
    if len(shelves) > 1 and ranked[0].category in shelves:
        call = call.model_copy(update={"category": ranked[0].category})
        matches = (await desk.lookups.make(call)).matches
    others = [product for product in matches.products if product.id not in keys][:MOST_NAMED]
    if not (others and matches.label):
        key = "search.nothing_cheaper" if cheaper else "search.nothing_similar"
        return Answer(desk.say(key, product=desk.tag(ranked[0])), ranked[:1])
    if cheaper:
        return list_matches(desk, call, matches, None)
    turn_to(desk.focus, others)
    return Answer(desk.say("search.closest", products=desk.tags(others)), others)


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
    """Saying "1 more" would be no shorter than the name that it hides."""
    return desk.some(names, most) if len(names) > most + 1 else desk.series(names)
