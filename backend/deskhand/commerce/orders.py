"""An order."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

OrderStatus = Literal[
    "placed", "processing", "partly_shipped", "shipped", "delivered", "cancelled", "refunded"
]
"""`placed` is for an export that does not say how far an order has got."""


class Tracking(BaseModel, frozen=True):
    number: str
    carrier: str = ""
    url: str | None = None


class OrderItem(BaseModel, frozen=True):
    name: str
    quantity: int = 1
    price: Decimal | None = None


class Order(BaseModel, frozen=True):
    id: str
    status: OrderStatus
    email: str = ""
    customer_id: str = ""
    placed_on: date | None = None
    estimated_delivery: date | None = None
    delivered_on: date | None = None
    tracking: tuple[Tracking, ...] = ()
    items: tuple[OrderItem, ...] = ()
    total: Decimal | None = None

    @property
    def is_under_way(self) -> bool:
        return self.status not in ("delivered", "cancelled", "refunded")

    @property
    def expected_on(self) -> date | None:
        """The estimate, for as long as the order is on its way."""
        return self.estimated_delivery if self.is_under_way else None
