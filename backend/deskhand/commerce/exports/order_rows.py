"""Building an order from the fields that every export of orders shares."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from deskhand.commerce.orders import Order, OrderItem, OrderStatus, Tracking
from deskhand.kit.markup import one_line, safe_link
from deskhand.kit.rows import Row, RowError, first_text
from deskhand.kit.tables import spelled

T = TypeVar("T")

DELIVERY_HEADERS = spelled(
    {
        "estimated_delivery": "estimated_delivery estimated_delivery_date expected_delivery eta "
        "previsão_de_entrega entrega_prevista",
        "delivery_date": "delivered_on delivered_at entregue_em",
        "carrier": "carrier tracking_company fulfillment_tracking_company shipping_carrier "
        "tracking_carrier courier transportadora",
        "tracking_number": "tracking_number tracking_numbers fulfillment_tracking_number "
        "tracking_code tracking_no tracking código_de_rastreio código_de_rastreamento rastreio",
        "tracking_url": "tracking_url tracking_urls fulfillment_tracking_url tracking_link "
        "link_de_rastreio",
    }
)
NUMBERS = ["total", "price", "quantity"]
DATES = ["order_date", "estimated_delivery", "delivery_date"]
ON_ITS_WAY = "in transit, out for delivery, em transito, a caminho, saiu para entrega"

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_WHOLE_AS_DECIMAL = re.compile(r"^(\d+)\.0$")
_BETWEEN_NUMBERS = re.compile(r"[,;|\n]")
_BETWEEN_LINKS = re.compile(r"[,;|\s](?=https?://)")


def order_of(rows: Sequence[Row], status: OrderStatus, lines: Sequence[Row]) -> Order:
    parcels = [*rows, *(parcel for row in rows for parcel in row.nested.get("parcels", []))]
    return Order(
        id=rows[0].code("id"),
        status=status,
        email=agreed(rows, "email", _email) or "",
        customer_id=agreed(rows, "customer_id", _code) or "",
        placed_on=agreed(rows, "order_date", Row.day),
        estimated_delivery=agreed(rows, "estimated_delivery", Row.day),
        delivered_on=agreed(rows, "delivery_date", Row.day),
        tracking=_tracking(parcels),
        items=_items(lines),
        total=agreed(rows, "total", Row.amount),
        in_transit=status == "shipped" and any(map(_is_on_its_way, rows)),
    )


def agreed(rows: Sequence[Row], field: str, read: Callable[[Row, str], T]) -> T | None:
    """Rows that disagree may be two customers' orders under one number."""
    filled = [row for row in rows if row.cells.get(field)]
    if not filled:
        return None
    value = read(filled[0], field)
    for row in filled[1:]:
        if row[field] != filled[0][field] and read(row, field) != value:
            # Without the value, which may be a customer's address, since problems are logged.
            name, first = field.replace("_", " "), filled[0].number
            raise RowError(row.number, f"the {name} differs from row {first} of the same order")
    return value


def _is_on_its_way(row: Row) -> bool:
    return row.has("shipment_status") or row.keyword("status") in ON_ITS_WAY.split(", ")


def _code(row: Row, field: str) -> str:
    """Scripts write 12.0 in a column of numbers that has gaps, as guests' orders leave."""
    return _WHOLE_AS_DECIMAL.sub(r"\1", row.code(field))


def _email(row: Row, field: str) -> str:
    if not _EMAIL.fullmatch(row[field]):
        raise row.error(field, "is not an email address")
    return row[field].lower()


def _tracking(rows: Sequence[Row]) -> tuple[Tracking, ...]:
    parcels: dict[str, list[Row]] = {}
    for row in rows:
        for parcel in _parcels(row) if row.has("tracking_number") else ():
            parcels.setdefault(parcel.code("tracking_number"), []).append(parcel)
    return tuple(
        Tracking(
            number=number,
            carrier=one_line(first_text(parcel, "carrier")),
            url=safe_link(first_text(parcel, "tracking_url")),
        )
        for number, parcel in parcels.items()
    )


def _parcels(row: Row) -> Iterator[Row]:
    """A cell may list several numbers. Links are paired with them only if there are as many."""
    numbers = [
        n for part in _BETWEEN_NUMBERS.split(_code(row, "tracking_number")) if (n := part.strip())
    ]
    links = [link.rstrip(",;| ") for link in _BETWEEN_LINKS.split(row["tracking_url"])]
    for at, number in enumerate(numbers):
        link = links[at] if len(links) == len(numbers) else ""
        yield row.with_cells({"tracking_number": number, "tracking_url": link})


def _items(lines: Sequence[Row]) -> tuple[OrderItem, ...]:
    """Left out quietly, a line with no name would make the others pass for the whole order."""
    items = tuple(_item(row) for row in lines if row["item"])
    for row in lines if items else ():
        if row.has("quantity") and not row["item"]:
            raise RowError(row.number, "an item has a quantity but no name")
    return items


def _item(row: Row) -> OrderItem:
    quantity = row.count("quantity")
    if quantity is not None and quantity < 1:
        raise row.error("quantity", "is less than 1")
    options = [row[field] for field in ("size", "color") if row.has(field)]
    return OrderItem(
        name=one_line(row["item"]),
        quantity=quantity or 1,
        price=row.amount("price"),
        sku=row.code("sku") if row.has("sku") else "",
        variant=one_line(row["variant"] if row.has("variant") else " / ".join(options)),
    )
