"""Words the result of a product search."""

from collections.abc import Sequence

from deskhand.agents.answer import Answer
from deskhand.agents.cards import MOST_PRODUCT_CARDS
from deskhand.agents.extractive.desk import Desk, echo, paragraph
from deskhand.agents.extractive.references import at_extreme, price_rank, single_out, turn_to
from deskhand.agents.reading.question import Extreme
from deskhand.agents.tools.product_search import Matches
from deskhand.agents.tools.products import SearchProducts
from deskhand.commerce.products import Product
from deskhand.kit.markdown import escape

MOST_NAMED = 4
_NAMED_OF_MANY = 3


def list_matches(
    desk: Desk, call: SearchProducts, matches: Matches, extreme: Extreme | None
) -> Answer:
    ranked = at_extreme(matches.products, extreme) if extreme else []
    products = ranked or list(matches.products)
    if not ranked and matches.label and len(products) <= MOST_NAMED:
        # So few are equally good matches, and read best from the cheapest up.
        products.sort(key=lambda product: (product.in_stock is False, product.prices[:1]))
    if extreme and not ranked:
        return Answer(desk.say("search.no_prices"), found=False)
    words = matches.label if matches.unmet else call.query
    if any(product.in_stock is None for product in products):
        call = call.model_copy(update={"in_stock": None})
    scope = scope_of(desk, call, words)
    caveat = _caveat(desk, matches)
    desk.focus.search = call.arguments()
    desk.focus.listed = [product.id for product in products[:MOST_PRODUCT_CARDS]]
    single_out(desk.focus, products[0].id if ranked or len(products) == 1 else None)
    if extreme and len(ranked) > 1:
        text, shown = _extreme(desk, ranked, extreme, scope)
        return Answer(paragraph(caveat, text), shown, found=not caveat)
    return Answer(paragraph(caveat, _several(desk, products, scope)), products, found=not caveat)


def list_closest(desk: Desk, products: Sequence[Product]) -> Answer:
    shown = products[:_NAMED_OF_MANY]
    turn_to(desk.focus, shown)
    closest = desk.say("search.closest", products=desk.tags(shown))
    return Answer(paragraph(desk.say("search.unmet_described"), closest), shown)


def scope_of(desk: Desk, call: SearchProducts, words: str) -> str:
    stock = {True: "search.in_stock", False: "search.out_of_stock"}
    said = desk.shop.vocabulary.words(words)
    if len(said) > 2 and said[0].term in desk.shop.vocabulary.vague and said[1].stop:
        words = words[said[2].start :]
    return "".join(
        [
            desk.say("search.for", words=escape(words)) if words else "",
            desk.say(stock[call.in_stock]) if call.in_stock is not None else "",
            desk.say("search.in_price_range") if call.filters.on_price else "",
        ]
    )


def _caveat(desk: Desk, matches: Matches) -> str | None:
    if not matches.unmet:
        return None
    if any(quality.unwanted for quality in matches.unmet):
        return desk.say("search.unmet_described")
    lacking = (word for quality in matches.unmet for word in (quality.word, quality.measures))
    return desk.say("search.unmet", words=echo(filter(None, lacking)), label=escape(matches.label))


def _several(desk: Desk, products: Sequence[Product], scope: str) -> str:
    many = len(products) > MOST_NAMED
    named = desk.tags(products[:_NAMED_OF_MANY] if many else products)
    key = "search.found_many" if many else "search.found"
    found = desk.say(key, count=len(products), scope=scope, products=named)
    prices = sorted({price for product in products for price in product.prices})
    if not many or len(prices) < 2:
        return found
    low, high = map(desk.shop.wording.money, (prices[0], prices[-1]))
    return paragraph(found, desk.say("search.price_range", low=low, high=high))


def _extreme(
    desk: Desk, ranked: Sequence[Product], extreme: Extreme, scope: str
) -> tuple[str, list[Product]]:
    first = ranked[0]
    shown = [p for p in ranked if price_rank(p, extreme) == price_rank(first, extreme)]
    key = f"search.{extreme}_of" if scope else f"search.{extreme}"
    sentences = [desk.say(key, count=len(ranked), scope=scope, product=desk.tag(first))]
    if len(shown) > 1:
        sentences.append(desk.say("search.tied", count=len(shown) - 1))
    buyable = next((product for product in ranked if product.in_stock is not False), first)
    if buyable is not first:
        sentences.append(desk.say("search.best_in_stock", product=desk.tag(buyable)))
        shown = [first, buyable]
    return paragraph(*sentences), shown
