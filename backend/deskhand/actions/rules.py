"""The business's rules. They are checked when a change is proposed, and again on approval."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from functools import cached_property

from deskhand.actions.changes import Change, Line, Refusal, Replacement, Why
from deskhand.actions.goods import find_goods, is_available, with_variant
from deskhand.business.actions import Actions, Kind
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.orders import Order, OrderItem
from deskhand.kit.clock import today

# With no delivery date on record, the window is only known to have closed after this much more.
_LONGEST_DELIVERY = timedelta(days=30)


@dataclass(frozen=True)
class Case:
    """One order, with all that decides what may be done to it."""

    order: Order
    earlier: Sequence[Change]
    """Those approved for this order, from any thread, oldest first."""
    settings: Actions
    catalog: Catalog
    zone: tzinfo | None = None
    """The shop's, whose days count."""

    @cached_property
    def items(self) -> list[OrderItem]:
        """An export may list one thing on several lines."""
        counts = _counts(self.order.items)
        distinct = {item.key: with_variant(self.catalog, item) for item in self.order.items}
        return [item.times(counts[key]) for key, item in distinct.items()]

    @cached_property
    def remaining(self) -> list[OrderItem]:
        """What is not yet being returned or exchanged."""
        left = (item.times(item.quantity - self._taken[item.key]) for item in self.items)
        return [item for item in left if item.quantity > 0]

    def bar_to(self, kind: Kind) -> Refusal | None:
        """What rules out every change of this kind."""
        why = self._why_not(kind)
        return Refusal(why) if why else None

    def check(self, change: Change) -> Refusal | None:
        if bar := self.bar_to(change.kind):
            return bar
        if change.address and self._is_latest_address(change.address.full):
            return Refusal("address_requested")
        if change.kind in ("return", "exchange") and self.items and not change.lines:
            return Refusal("records_changed")
        return next(filter(None, (self._line_refusal(line, change) for line in change.lines)), None)

    def claims(self, change: Change) -> list[str]:
        return claims_of(change, self.earlier)

    @cached_property
    def _taken(self) -> Counter[str]:
        return _taken_by(self.earlier)

    def _earlier_of(self, kind: Kind) -> list[Change]:
        return [change for change in self.earlier if change.kind == kind]

    def _why_not(self, kind: Kind) -> Why | None:
        if kind not in self.settings.allowed:
            return "switched_off"
        if self.order.status in ("cancelled", "refunded"):
            return "cancelled" if self.order.status == "cancelled" else "refunded"
        if kind in ("return", "exchange"):
            return self._why_not_sent_back()
        if has_shipped(self.order):
            return "has_shipped"
        return "cancel_requested" if self._earlier_of("cancel") else None

    def _why_not_sent_back(self) -> Why | None:
        day = today(self.zone)
        if not _may_have_arrived(self.order, day):
            return "not_delivered"
        days, arrival = self.settings.return_days, _latest_arrival(self.order)
        if days and arrival and (day - arrival).days > days:
            return "window_closed"
        whole_order = any(not change.lines for change in self._earlier_of("return"))
        return "all_requested" if whole_order or (self.items and not self.remaining) else None

    def _is_latest_address(self, address: str) -> bool:
        """A different one replaces it, so that a slip can be put right."""
        asked = [change.address.full for change in self.earlier if change.address]
        return bool(asked) and _letters(asked[-1]) == _letters(address)

    def _line_refusal(self, line: Line, change: Change) -> Refusal | None:
        key = line.item.key
        if not any(item.key == key and item.price == line.item.price for item in self.items):
            return Refusal("records_changed")
        left = next((item for item in self.remaining if item.key == key), None)
        if left is None:
            return Refusal("item_requested", line.item)
        if _counts([each.item for each in change.lines])[key] > left.quantity:
            return Refusal("too_many", left)
        why = line.replacement and self._why_not_replaced(line.item, line.replacement, change)
        return Refusal(why, line.item) if why else None

    def _why_not_replaced(self, item: OrderItem, wanted: Replacement, change: Change) -> Why | None:
        goods = find_goods(self.catalog, item)
        if goods and goods.bought and wanted.is_variant(goods.bought):
            return "same_variant"
        now = next(filter(wanted.is_variant, goods.others), None) if goods else None
        if now is None or now.price != wanted.price:
            return "records_changed"
        needed = sum(line.item.quantity for line in change.lines if line.replacement == wanted)
        return None if is_available(now, needed) else "sold_out"


def claims_of(change: Change, earlier: Sequence[Change]) -> list[str]:
    """What the change takes for itself. The database lets each be taken once."""
    if not change.lines:
        return [f"{change.kind}#{sum(other.kind == change.kind for other in earlier)}"]
    taken = _taken_by(earlier)
    return [f"item:{key}#{taken[key]}" for key in _taken_by([change])]


def _taken_by(changes: Sequence[Change]) -> Counter[str]:
    return _counts([line.item for change in changes for line in change.lines])


def has_shipped(order: Order) -> bool:
    if order.status == "placed":
        return bool(order.tracking or order.delivered_on)
    return order.status not in ("unpaid", "processing")


def _may_have_arrived(order: Order, day: date) -> bool:
    """Many exports stop at "shipped". Then the shopper is believed, unless the records object."""
    if order.status == "delivered":
        return True
    if order.status == "partly_shipped" or not has_shipped(order):
        return False
    is_due = order.estimated_delivery is None or order.estimated_delivery <= day
    return order.delivered_on is not None or (is_due and not order.in_transit)


def _latest_arrival(order: Order) -> date | None:
    return order.delivered_on or (order.placed_on and order.placed_on + _LONGEST_DELIVERY)


def _counts(items: Sequence[OrderItem]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.key] += item.quantity
    return counts


def _letters(text: str) -> list[str]:
    return [character for character in text.casefold() if character.isalnum()]
