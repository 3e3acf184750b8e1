"""Orders, and the rules for who may see one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from deskhand.commerce.order_records import OrderRecords, bare, meant_by, number_in
from deskhand.commerce.orders import Order
from deskhand.identity.customers import email_key
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database
from deskhand.kit.rates import per_hour
from deskhand.kit.throttle import Counter, Counts

Refusal = Literal["email_needed", "not_found", "too_many_tries"]

_FAILED_TRIES = {
    "visitor": per_hour(5),
    "order": per_hour(10),
    "email": per_hour(10),
    "address": per_hour(30),
}
_FIRST_FAILURE = per_hour(1)


@dataclass(frozen=True)
class Asker:
    visitor: Visitor
    address: str


class FailedTries:
    def __init__(self, database: Database | None = None) -> None:
        self._counter = Counter(database)

    async def are_spent(self, keys: Mapping[str, str]) -> bool:
        return await self._counter.run(lambda counts: _are_spent(counts, keys))

    async def count(self, attempt: str, keys: Mapping[str, str]) -> bool:
        """False if they were already spent."""
        return await self._counter.run(lambda counts: _count(counts, attempt, keys))


def _are_spent(counts: Counts, keys: Mapping[str, str]) -> bool:
    return any(counts.wait(_FAILED_TRIES[by], f"look-ups {by} {key}") for by, key in keys.items())


def _count(counts: Counts, attempt: str, keys: Mapping[str, str]) -> bool:
    if _are_spent(counts, keys):
        return False
    # Making the same attempt again learns nothing, so it costs nothing.
    if not counts.take(_FIRST_FAILURE, f"look-ups attempt {attempt}"):
        for by, key in keys.items():
            counts.take(_FAILED_TRIES[by], f"look-ups {by} {key}")
    return True


@dataclass(frozen=True)
class Owned:
    orders: Sequence[Order] = ()
    """Newest first."""
    days_visible: int | None = None
    is_cut_short: bool = False

    @property
    def is_whole(self) -> bool:
        return not (self.days_visible or self.is_cut_short)


class OrderBook:
    """Whatever asks a live shop may raise a `ShopError`."""

    def __init__(self, records: Callable[[], OrderRecords], failed_tries: FailedTries) -> None:
        self._records = records
        self._failed_tries = failed_tries
        self.count = records().count
        """None for a live shop."""
        self.has_any = self.count != 0

    def counting_in(self, failed_tries: FailedTries) -> "OrderBook":
        """The same orders, with another count of failed tries."""
        return OrderBook(self._records, failed_tries)

    def reading(self, records: OrderRecords) -> "OrderBook":
        return OrderBook(lambda: records, self._failed_tries)

    async def days_visible(self) -> int | None:
        return await self._records().days_visible()

    async def owned_by(self, visitor: Visitor) -> Owned:
        if not visitor.is_known:
            return Owned()
        records = self._records()
        found = await records.of(visitor.customer.id if visitor.customer else None, visitor.emails)
        owned = {order.id: order for order in found.orders if owns(visitor, order)}.values()
        newest_first = sorted(owned, key=lambda o: (o.placed_on or date.min, o.id), reverse=True)
        return Owned(newest_first, await records.days_visible(), not found.is_whole)

    async def own_order(self, visitor: Visitor, quoted: str) -> Order | None:
        """None alike for a missing order and for someone else's. Knowing an order's number and
        email is not owning it."""
        if not visitor.is_known:
            return None
        found = await self._records().quoted_as(quoted, min(visitor.emails, default=None))
        # A shop cannot search for every spelling, but it can list a customer's orders.
        own = [order for order in found if owns(visitor, order)]
        meant = meant_by(quoted, own) or meant_by(quoted, (await self.owned_by(visitor)).orders)
        return meant[0] if meant else None

    def own_order_at_hand(self, visitor: Visitor, order_id: str) -> Order | None:
        """For a transaction, which may not wait. A live shop's must have been looked up before."""
        numbered = self._records().at_hand().numbered(order_id)
        return next((o for o in numbered if o.id == order_id and owns(visitor, o)), None)

    def has_any_under(self, email: str) -> bool:
        """Of a live shop's, only those that were looked up count."""
        return bool(self._records().at_hand().placed_under(email))

    async def look_up(self, asker: Asker, order_id: str, email: str | None) -> Order | Refusal:
        """As much of the order as this asker may see. No refusal tells whether it exists."""
        if order := await self.own_order(asker.visitor, order_id):
            return order
        email = email_key(email or "")
        if not email:
            return "email_needed"
        keys = {
            "visitor": asker.visitor.id,
            "order": number_in(order_id),
            "email": email,
            "address": asker.address,
        }
        tries = self._failed_tries
        if await tries.are_spent(keys):
            return "too_many_tries"
        found = await self._records().quoted_as(order_id, email)
        # Each asks again, or guesses made all at once would pass before any of them was counted.
        if meant := meant_by(order_id, [o for o in found if email_key(o.email) == email]):
            return "too_many_tries" if await tries.are_spent(keys) else _for_guest(meant[0])
        attempt = repr((asker.visitor.id, bare(order_id), email))
        return "not_found" if await tries.count(attempt, keys) else "too_many_tries"


def owns(visitor: Visitor, order: Order) -> bool:
    is_by_id = visitor.customer is not None and visitor.customer.id == (order.customer_id or None)
    return is_by_id or email_key(order.email) in visitor.emails


def _for_guest(order: Order) -> Order:
    return Order(
        id=order.id,
        status=order.status,
        estimated_delivery=order.expected_on,
        tracking=order.tracking,
        shipments=tuple(each.model_copy(update={"items": ()}) for each in order.shipments),
    )
