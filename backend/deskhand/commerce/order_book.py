"""Orders, and the rules for who may see one."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from typing import Literal

from limits import RateLimitItemPerHour

from deskhand.commerce.orders import Order
from deskhand.identity.customers import email_key
from deskhand.identity.visitors import Visitor
from deskhand.kit.throttle import Throttle

Refusal = Literal["email_needed", "not_found", "too_many_tries"]

_FAILED_TRIES_AN_HOUR = {"visitor": 5, "order": 10, "email": 10, "address": 30}


@dataclass(frozen=True)
class Asker:
    visitor: Visitor
    address: str


class FailedTries:
    def __init__(self) -> None:
        self._failures = {
            name: Throttle(RateLimitItemPerHour(most))
            for name, most in _FAILED_TRIES_AN_HOUR.items()
        }
        self._first_failure = Throttle(RateLimitItemPerHour(1))

    def are_spent(self, keys: Mapping[str, str]) -> bool:
        return any(self._failures[name].is_spent(key) for name, key in keys.items())

    def count(self, attempt: str, keys: Mapping[str, str]) -> None:
        # Making the same attempt again learns nothing, so it costs nothing.
        if self._first_failure.count(attempt):
            for name, key in keys.items():
                self._failures[name].count(key)


class OrderBook:
    def __init__(self, orders: Sequence[Order], failed_tries: FailedTries) -> None:
        self._failed_tries = failed_tries
        self.count = len(orders)
        self._by_number: dict[str, list[Order]] = defaultdict(list)
        self._by_customer: dict[str, list[Order]] = defaultdict(list)
        self._by_email: dict[str, list[Order]] = defaultdict(list)
        for order in orders:
            self._by_number[_number(order.id)].append(order)
            self._by_customer[order.customer_id].append(order)
            self._by_email[email_key(order.email)].append(order)

    def counting_in(self, failed_tries: FailedTries) -> "OrderBook":
        """The same orders, with another count of failed tries."""
        other = copy(self)
        other._failed_tries = failed_tries
        return other

    def owned_by(self, visitor: Visitor) -> list[Order]:
        """Newest first."""
        by_id = self._by_customer.get(visitor.customer.id, []) if visitor.customer else []
        by_email = [order for email in visitor.emails for order in self._by_email.get(email, [])]
        owned = {order.id: order for order in by_id + by_email}
        return sorted(owned.values(), key=lambda o: (o.placed_on or date.min, o.id), reverse=True)

    def look_up(self, asker: Asker, order_id: str, email: str | None) -> Order | Refusal:
        """As much of the order as this asker may see. No refusal tells whether it exists."""
        quoted = self._quoted_as(order_id)
        owned = {order.id for order in self.owned_by(asker.visitor)}
        if order := next((order for order in quoted if order.id in owned), None):
            return order
        email = email_key(email or "")
        if not email:
            return "email_needed"
        keys = {
            "visitor": asker.visitor.id,
            "order": _number(order_id),
            "email": email,
            "address": asker.address,
        }
        if self._failed_tries.are_spent(keys):
            return "too_many_tries"
        if order := next((order for order in quoted if email_key(order.email) == email), None):
            return _for_guest(order)
        self._failed_tries.count(repr((asker.visitor.id, _bare(order_id), email)), keys)
        return "not_found"

    def _quoted_as(self, order_id: str) -> list[Order]:
        """Shoppers write ORD-1001 as `ord1001`, `#1001` or `1001`."""
        said = _bare(order_id)
        candidates = self._by_number.get(_number(order_id), [])
        matching = [o for o in candidates if said.isdigit() or said == _bare(o.id)]
        return sorted(matching, key=lambda order: _bare(order.id) != said)


def _for_guest(order: Order) -> Order:
    return Order(
        id=order.id,
        status=order.status,
        estimated_delivery=order.expected_on,
        tracking=order.tracking,
    )


def _bare(order_id: str) -> str:
    return re.sub(r"[\W_]", "", order_id).casefold()


def _number(order_id: str) -> str:
    """The same for every spelling of an id, so that respelling it earns no more tries."""
    return re.sub(r"\D", "", order_id) or _bare(order_id)
