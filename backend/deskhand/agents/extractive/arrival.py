"""Reads "when will it arrive?" of a product that has not been bought yet."""

from dataclasses import replace

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.reading.question import Question
from deskhand.agents.specialists import HELP, ORDERS, PRODUCTS
from deskhand.commerce.live.errors import ShopError
from deskhand.commerce.products import Product


async def before_buying(desk: Desk, question: Question) -> Question | None:
    """The question to answer in its place: of delivery times, or of stock if it is sold out."""
    focus, shop = desk.focus, desk.shop
    product = shop.catalog.products.get(focus.product or "")
    is_on_its_page = focus.page == focus.product and focus.intent not in ORDERS.intents
    is_browsing = (is_on_its_page or focus.intent in PRODUCTS.intents) and not focus.order
    if not (product and is_browsing) or question.codes:
        return None
    if not shop.vocabulary.cue("asks_arrival").search(question.text) or question.mentions:
        return None
    if await _may_be_coming(desk, product):
        return None
    if not any(variant.can_be_bought for variant in product.variants):
        return replace(question.read_as("product_stock"), words=())
    return _of_delivery(desk, question) if HELP.name in shop.team else None


async def _may_be_coming(desk: Desk, product: Product) -> bool:
    if not (desk.shop.orders.has_any and desk.lookups.context.asker.visitor.is_known):
        return False
    try:
        orders = (await desk.own_orders()).orders
    except ShopError:
        return True
    items = (item for order in orders if order.is_under_way for item in order.items)
    return any(item.name.startswith(product.name) for item in items)


def _of_delivery(desk: Desk, question: Question) -> Question:
    text = desk.say("help.delivery_query")
    return question.read_as(HELP.intents[0]).reworded(text, desk.shop.vocabulary)
