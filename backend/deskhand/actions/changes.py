"""A change to an order. It is stored, so fields can only be added."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel

from deskhand.business.actions import Kind
from deskhand.commerce.orders import OrderItem
from deskhand.commerce.products import Variant

Why = Literal[
    "switched_off",
    "cancelled",
    "refunded",
    "has_shipped",
    "not_delivered",
    "window_closed",
    "cancel_requested",
    "address_requested",
    "all_requested",
    "item_requested",
    "too_many",
    "no_items",
    "no_variants",
    "same_variant",
    "sold_out",
    "records_changed",
    "which_items",
    "which_variant",
    "which_address",
    "reason_not_typed",
]


@dataclass(frozen=True)
class Refusal:
    why: Why
    item: OrderItem | None = None


class Replacement(BaseModel, frozen=True):
    sku: str
    options: dict[str, str]
    price: Decimal | None

    @classmethod
    def of(cls, variant: Variant) -> Self:
        return cls(sku=variant.sku, options=variant.options, price=variant.price)

    def is_variant(self, variant: Variant) -> bool:
        return (self.sku, self.options) == (variant.sku, variant.options)


class Line(BaseModel, frozen=True):
    item: OrderItem
    """With the quantity that is to go back."""
    replacement: Replacement | None = None


class Address(BaseModel, frozen=True):
    typed: str
    """As it stands in the conversation, where a phone number is a placeholder."""
    shown: str
    """For the card, with the last digits of a phone number."""
    full: str


class Change(BaseModel, frozen=True):
    kind: Kind
    order_id: str
    lines: tuple[Line, ...] = ()
    """Empty where the change is to the whole order."""
    address: Address | None = None
    reason: str | None = None
