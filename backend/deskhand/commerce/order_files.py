"""Reading a file from a business's orders/ folder."""

from dataclasses import replace
from pathlib import Path

from deskhand.commerce.exports import plain_orders, shopify_orders
from deskhand.commerce.orders import Order
from deskhand.kit.imports import Imported
from deskhand.kit.rows import build_records
from deskhand.kit.tables import JSON_SUFFIXES, TABLE_SUFFIXES, read_table
from deskhand.kit.text_files import read_by_suffix

_PLATFORMS = {
    shopify_orders.COLUMNS: shopify_orders.order,
    plain_orders.COLUMNS: plain_orders.order,
}


def read_orders(path: Path) -> Imported[Order]:
    return read_by_suffix(path, dict.fromkeys([*TABLE_SUFFIXES, *JSON_SUFFIXES], _read))


def _read(path: Path) -> Imported[Order]:
    table = read_table(path, list(_PLATFORMS))
    order = _PLATFORMS[table.columns]
    # One bad row gives up its whole order: a shopper must not be shown half of one.
    imported = build_records(table.rows, lambda rows, _: order(rows))
    return replace(imported, records=_with_transit(imported.records))


def _with_transit(orders: list[Order]) -> list[Order]:
    """In a file that tells of deliveries, an order that is only shipped has not arrived."""
    if not any(order.status == "delivered" for order in orders):
        return orders
    on_its_way = {"in_transit": True}
    return [o.model_copy(update=on_its_way) if o.status == "shipped" else o for o in orders]
