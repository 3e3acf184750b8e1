"""Lets "this" mean the product whose page the shopper is on."""

from deskhand.agents.extractive.references import turn_to
from deskhand.agents.shop import Shop
from deskhand.agents.storefront import Storefront
from deskhand.conversations.memory import Focus


def notice_page(storefront: Storefront, message: str, focus: Focus, shop: Shop) -> None:
    """Makes the page's product the one under discussion, unless the chat has moved on from it."""
    catalog, cue = shop.catalog, shop.vocabulary.cue
    product = catalog.by_code(storefront.product_id) or catalog.pages.shown_at(storefront.url)
    has_arrived = product is not None and product.id != focus.page
    focus.page = product.id if product else None
    is_only_candidate = focus.product is None and cue("this").search(message)
    if product and (has_arrived or is_only_candidate or cue("this_page").search(message)):
        turn_to(focus, [product])
        if cue("pointer").search(message) and not (focus.errand or focus.proof):
            focus.intent = "product_overview"
