"""`get_order_status`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from pydantic import Field

from deskhand.actions.ownership import own_order
from deskhand.actions.records import counted
from deskhand.actions.store import Stored, approved_for
from deskhand.agents.shop import Shop
from deskhand.agents.tools.tool import Json, ToolCall, ToolContext, present
from deskhand.business.wording import Wording
from deskhand.commerce.order_book import Refusal
from deskhand.commerce.orders import Order

_ADVICE: dict[Refusal, str] = {
    "email_needed": "Ask the shopper for the email address that the order was placed under.",
    "not_found": "No order has that number and email together. Ask the shopper to check both.",
    "too_many_tries": "Too many failed tries. The shopper can sign in, or try again in an hour.",
}


@dataclass(frozen=True)
class OrderFound:
    outcome: Order | Refusal
    requests: Sequence[str] = ()
    """What its owner has asked staff to do, a sentence each."""

    def summary(self, shop: Shop) -> str:
        found = isinstance(self.outcome, Order)
        return shop.wording.say("tool.order" if found else f"tool.{self.outcome}")

    def for_model(self, shop: Shop) -> Json:
        order = self.outcome
        if not isinstance(order, Order):
            return {"error": _ADVICE[order]}

        def day(when: date | None) -> str | None:
            return shop.wording.day(when) if when else None

        return present(
            order_id=order.id,
            status=order.status,
            placed_on=day(order.placed_on),
            estimated_delivery=day(order.expected_on),
            delivered_on=day(order.delivered_on),
            tracking=[present(**tracking.model_dump()) for tracking in order.tracking],
            items=[counted(i) + (f", SKU {i.sku}" if i.sku else "") for i in order.items],
            requests_to_staff=list(self.requests),
            total=None if order.total is None else shop.wording.money(order.total),
        )


class GetOrderStatus(ToolCall[OrderFound], frozen=True):
    """An order's status, tracking and estimated delivery."""

    name: ClassVar[str] = "get_order_status"
    order_id: str = Field(max_length=100)
    email: str | None = Field(
        None, max_length=320, description="For a guest: the order's email, as they gave it"
    )

    async def run(self, context: ToolContext) -> OrderFound:
        email = self.email
        if email and "@" not in email:
            email = context.placeholders.resolve("EMAIL", email)
        book = context.shop.orders
        order = own_order(book, context.asker, self.order_id)
        if order is None:
            return OrderFound(book.look_up(context.asker, self.order_id, email))
        is_over = order.status in ("cancelled", "refunded")
        approved = [] if is_over else await context.database.run(approved_for, order.id)
        return OrderFound(order, [_request(stored, context.shop.wording) for stored in approved])


def _request(stored: Stored, wording: Wording) -> str:
    change = stored.action.change
    items = [counted(line.item) for line in change.lines] or [
        wording.say("action_detail.whole_order")
    ]
    day = wording.day(stored.updated_at.date())
    return wording.say(f"action_earlier.{change.kind}", day=day, items=wording.series(items))
