"""Whose orders may be changed. Knowing an order's number and email is not owning it."""

from deskhand.commerce.order_book import Asker, OrderBook
from deskhand.commerce.orders import Order


def own_orders(book: OrderBook, asker: Asker) -> list[Order]:
    """Newest first."""
    return book.owned_by(asker.visitor)


def own_order(book: OrderBook, asker: Asker, number: str) -> Order | None:
    """None alike for a missing order and for someone else's."""
    quoted = book.look_up(asker, number, email=None)
    return next((order for order in own_orders(book, asker) if order == quoted), None)
