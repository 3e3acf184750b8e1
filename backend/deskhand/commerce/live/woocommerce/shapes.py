"""What is read of WooCommerce's answers. Only these fields are asked for."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from deskhand.kit.markup import one_line

# PHP and its plugins write "nothing" as null, false or "".
Text = Annotated[str, BeforeValidator(lambda value: value or "")]
Name = Annotated[str, BeforeValidator(lambda value: one_line(str(value or "")))]
"""Stored with HTML entities in some places, and without in others."""
Amount = Annotated[Decimal | None, BeforeValidator(lambda value: None if value == "" else value)]


class Shape(BaseModel, coerce_numbers_to_str=True):
    @classmethod
    def only(cls) -> dict[str, str]:
        return {"_fields": ",".join(cls.model_fields)}


class Record(Shape):
    id: int


class Term(Shape):
    name: Name


class Image(Shape):
    src: Text = ""


class Attribute(Term):
    options: list[Name] = Field(default_factory=list)
    visible: bool = False
    variation: bool = False


class Choice(Term):
    option: Name = ""


class Offer(Record):
    status: str
    sku: Text = ""
    price: Amount = None
    regular_price: Amount = None
    manage_stock: bool | Literal["parent"] = False
    stock_quantity: Amount = None
    stock_status: Text = ""


class Variation(Offer):
    menu_order: int = 0
    attributes: list[Choice] = Field(default_factory=list)
    """One that may have any value is absent."""


class Item(Offer):
    """A product."""

    name: Name
    slug: Text
    type: str = "simple"
    permalink: Text = ""
    catalog_visibility: str = "visible"
    post_password: Text = Field("", repr=False)
    short_description: Text = ""
    description: Text = ""
    categories: list[Term] = Field(default_factory=list)
    brands: list[Term] = Field(default_factory=list)
    tags: list[Term] = Field(default_factory=list)
    images: list[Image] = Field(default_factory=list)
    attributes: list[Attribute] = Field(default_factory=list)
    weight: Text = ""
    dimensions: dict[str, Text] = Field(default_factory=dict)
    variations: list[int] = Field(default_factory=list)
    grouped_products: list[int] = Field(default_factory=list)


class Meta(Shape):
    key: Text
    value: Any = None
    display_value: Any = None


class WithMeta(Record):
    meta_data: list[Meta] = Field(default_factory=list)

    def meta(self, key: str) -> Any:
        return next((meta.value for meta in self.meta_data if meta.key == key), None)


class Line(WithMeta):
    name: Name
    parent_name: Name = ""
    variation_id: int = 0
    sku: Text = ""
    quantity: Decimal = Decimal(1)
    total: Amount = None
    total_tax: Amount = None


class Billing(Shape):
    email: Text = ""


class Refund(Shape):
    total: Decimal


class Sale(WithMeta):
    """An order."""

    number: str
    status: str
    customer_id: int = 0
    billing: Billing
    currency: Text = ""
    total: Amount = None
    prices_include_tax: bool = False
    date_created_gmt: datetime | None = None
    date_paid_gmt: datetime | None = None
    transaction_id: Text = ""
    line_items: list[Line] = Field(default_factory=list)
    refunds: list[Refund] = Field(default_factory=list)


class Fulfillment(WithMeta):
    is_fulfilled: bool = False
    date_deleted: Text = ""


class Rendered(Shape):
    rendered: Text = ""
    protected: bool = False


class Page(Record):
    slug: Text
    status: str = "publish"
    link: Text = ""
    date_gmt: Text = ""
    modified_gmt: Text = ""
    title: Rendered
    content: Rendered


class Option(Shape):
    id: str
    value: Any = None


class Currency(Shape):
    code: str = Field(pattern="^[A-Z]{3}$")


class Subject(Record):
    """What a webhook is about."""

    parent_id: int = 0
