"""Shopify's order export. No map names its notes, addresses or phones, so none is ever read."""

from collections.abc import Sequence

from deskhand.commerce.exports.order_rows import DATES, DELIVERY_HEADERS, NUMBERS, agreed, order_of
from deskhand.commerce.orders import Order, OrderStatus
from deskhand.kit.rows import Row, RowError, first_text
from deskhand.kit.tables import ColumnMap

COLUMNS = ColumnMap(
    name="a Shopify export",
    required=["id"],
    marks=["Financial Status", "Lineitem name"],
    numbers=NUMBERS,
    dates=DATES,
    headers={
        "id": ["Name"],
        "email": ["Email"],
        "order_date": ["Created at"],
        "cancelled_at": ["Cancelled at"],
        "financial_status": ["Financial Status"],
        "fulfillment_status": ["Fulfillment Status"],
        "total": ["Total"],
        "item": ["Lineitem name"],
        "quantity": ["Lineitem quantity"],
        "price": ["Lineitem price"],
        "sku": ["Lineitem sku"],
        # Shopify's own export has no tracking, but apps add it.
        "shipment_status": ["Shipment Status", "Fulfillment: Shipment Status", "Delivery Status"],
        **DELIVERY_HEADERS,
    },
)

_FULFILLMENT: dict[str, OrderStatus] = {
    **dict.fromkeys(
        ["unfulfilled", "pending", "in progress", "on hold", "scheduled"], "processing"
    ),
    **dict.fromkeys(["partial", "partially fulfilled"], "partly_shipped"),
    "fulfilled": "shipped",
    "restocked": "cancelled",
}


def order(rows: Sequence[Row]) -> Order:
    if not any(first_text(rows, field) for field in ("item", "email", "financial_status")):
        raise RowError(rows[0].number, "it has no item, email or status, so it is not an order")
    # An item that was edited out of the order stays in the export.
    return order_of(rows, _status(rows), [row for row in rows if row.count("quantity") != 0])


def _status(rows: Sequence[Row]) -> OrderStatus:
    if any(row.has("cancelled_at") for row in rows):
        return "cancelled"
    if agreed(rows, "financial_status", Row.keyword) == "refunded":
        return "refunded"
    if "fulfillment_status" not in rows[0].cells:
        return "placed"
    status = agreed(rows, "fulfillment_status", _fulfillment) or "processing"
    return "delivered" if status == "shipped" and _has_arrived(rows) else status


def _fulfillment(row: Row, field: str) -> OrderStatus | None:
    return row.choice(field, _FULFILLMENT, "fulfilled, partial or unfulfilled")


def _has_arrived(rows: Sequence[Row]) -> bool:
    parcels = [row for row in rows if row["shipment_status"] or row["tracking_number"]]
    return {row.keyword("shipment_status") for row in parcels} == {"delivered"}
