"""Works out which products "it", "the other one" and "the cheaper one" are."""

from collections.abc import Sequence
from decimal import Decimal

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.question import Extreme, Question
from deskhand.agents.tools.products import SearchProducts
from deskhand.commerce.products import Product
from deskhand.conversations.memory import Focus

_BEYOND_THE_SHOWN = ("whole_shop", "sells", "alternative")


async def pointed_at(desk: Desk, question: Question) -> list[str]:
    """The ids of the products, already shown, that a question without a name is about."""
    focus, pointer = desk.focus, question.pointer
    listed = [key for key in focus.listed if key in desk.shop.catalog.products]
    if question.mentions:
        # "The tent" is the one being discussed, or those of them just shown.
        kind = question.mentions[0]
        definite = follows(desk.shop.vocabulary.cue("definite"), question.text, kind.start)
        shown = [key for key in listed if key in kind.products] if focus.search is None else []
        discussed = [focus.product] if focus.product and focus.product in kind.products else shown
        return discussed if definite and not question.extreme else []
    if pointer and pointer.position is not None:
        return [key for key in focus.listed[pointer.position :][:1] if key in listed]
    if pointer and pointer.other:
        return [key for key in comparable(focus) if key != focus.product]
    if question.extreme and len(listed) > 1:
        return [p.id for p in at_extreme(await _all_listed(desk, listed), question.extreme)[:1]]
    if focus.product in desk.shop.catalog.products and not (pointer and pointer.several):
        return [focus.product]
    return listed


def picks_from_shown(desk: Desk, question: Question) -> bool:
    """Whether it is "the cheaper one" of products that no search listed, as in a comparison."""
    cue, focus = desk.shop.vocabulary.cue, desk.focus
    looks_further = any(cue(name).search(question.text) for name in _BEYOND_THE_SHOWN)
    is_bare = not (question.core or question.mentions or question.filters.on_price or looks_further)
    return bool(question.extreme and is_bare and focus.search is None and len(focus.listed) > 1)


def comparable(focus: Focus) -> list[str]:
    """The products shown together, or else the last two discussed."""
    if len(focus.listed) > 1 or not (focus.previous and focus.product):
        return focus.listed
    return [focus.previous, focus.product]


async def _all_listed(desk: Desk, listed: Sequence[str]) -> list[Product]:
    """Only the first few of a long list were shown, so its search is made again."""
    if desk.focus.search is None:
        return [desk.shop.catalog.products[key] for key in listed]
    return (await desk.lookups.make(SearchProducts.model_validate(desk.focus.search))).products


def at_extreme(products: Sequence[Product], extreme: Extreme) -> list[Product]:
    """Those with a price, the cheapest or the dearest first."""
    return sorted((p for p in products if p.prices), key=lambda p: price_rank(p, extreme))


def price_rank(product: Product, extreme: Extreme) -> Decimal:
    return product.prices[0] if extreme == "cheapest" else -product.prices[-1]


def turn_to(focus: Focus, products: Sequence[Product]) -> None:
    """Make these what the next question can point at."""
    keys = [product.id for product in products]
    single_out(focus, keys[0] if len(keys) == 1 else None)
    if len(keys) > 1 or not set(keys) <= set(focus.listed):
        if keys != focus.listed:
            focus.search = None
        focus.listed = keys


def single_out(focus: Focus, key: str | None) -> None:
    if key != focus.product:
        focus.previous, focus.product, focus.variant = focus.product, key, []
