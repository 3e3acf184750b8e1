"""What one row of a catalogue says about a variant: its options, price and stock."""

from collections.abc import Sequence
from typing import NamedTuple

from deskhand.commerce.catalog_columns import PLAIN_OPTIONS, SHOPIFY_OPTIONS
from deskhand.commerce.products import Variant
from deskhand.kit.markup import one_line
from deskhand.kit.rows import YES_OR_NO, Row, first_text

_AVAILABILITY = {
    **YES_OR_NO,
    **dict.fromkeys(["in stock", "instock", "available", "low stock"], True),
    **dict.fromkeys(["out of stock", "outofstock", "sold out", "unavailable"], False),
}
_SELLS_WHEN_OUT = {**YES_OR_NO, "continue": True, "deny": False}


class _Stock(NamedTuple):
    in_stock: bool | None
    quantity: int | None


def plain_variant(row: Row, product_rows: Sequence[Row]) -> Variant:
    options = {name: one_line(row[name]) for name in PLAIN_OPTIONS if row[name]}
    first = product_rows[0]
    if row["name"] not in ("", first_text(product_rows, "name")) and not (options or row["sku"]):
        raise row.error("id", f"already belongs to another product, in row {first.number}")
    return _variant(row, options, _plain_stock(row))


def shopify_variant(row: Row, product_rows: Sequence[Row]) -> Variant | None:
    """None for a row that only adds a picture."""
    is_variant = row["name"] or row["price"] or row["sku"] or row["option1_value"]
    if not is_variant:
        return None
    return _variant(row, _shopify_options(row, product_rows[0]), _shopify_stock(row))


def _variant(row: Row, options: dict[str, str], stock: _Stock) -> Variant:
    price, earlier = row.amount("price"), row.amount("compare_at_price")
    sale_price = row.amount("sale_price")
    # Some shops fill the sale column with zero for "no sale".
    if sale_price and (price is None or sale_price < price):
        price, earlier = sale_price, price
    on_sale = price is not None and earlier is not None and earlier > price
    return Variant(
        # The apostrophe only stops spreadsheets from reading a code as a number.
        sku=row["sku"].removeprefix("'"),
        options=options,
        price=price,
        compare_at_price=earlier if on_sale else None,
        in_stock=stock.in_stock,
        quantity=stock.quantity,
    )


def _plain_stock(row: Row) -> _Stock:
    """The in-stock column wins, and a count that contradicts it is not shown."""
    stated, counted = _word_or_count(row, "in_stock"), _word_or_count(row, "quantity")
    if counted.in_stock is not None and stated.in_stock in (None, counted.in_stock):
        return counted
    # Here 1 means yes, not "one left".
    return _Stock(True, None) if stated.quantity == 1 else stated


def _word_or_count(row: Row, field: str) -> _Stock:
    if any(map(str.isdigit, row[field])):
        return _counted(row.count(field))
    return _Stock(row.choice(field, _AVAILABILITY, "yes, no or a number"), None)


def _shopify_stock(row: Row) -> _Stock:
    if "tracker" in row.cells and not row["tracker"]:
        return _Stock(True, None)
    counted = _counted(row.count("quantity"))
    sells_when_out = row.choice("inventory_policy", _SELLS_WHEN_OUT, "deny or continue")
    return _Stock(True, None) if sells_when_out and not counted.in_stock else counted


def _counted(count: int | None) -> _Stock:
    return _Stock(None, None) if count is None else _Stock(count > 0, max(count, 0))


def _shopify_options(row: Row, first: Row) -> dict[str, str]:
    options = {}
    for name_field, value_field in SHOPIFY_OPTIONS:
        name, value = first[name_field], row[value_field]
        # "Title" is Shopify's name for an option that the shop never named.
        unnamed = name.casefold() in ("", "title")
        is_filler = unnamed and value.casefold() in ("default title", first["name"].casefold())
        if value and not is_filler:
            options["Option" if unnamed else name] = one_line(value)
    return options
