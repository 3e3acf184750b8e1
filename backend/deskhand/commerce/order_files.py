"""Reading a file from a business's orders/ folder."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar, get_args

from deskhand.commerce.order_columns import PLAIN, STATUSES
from deskhand.commerce.orders import Order, OrderItem, OrderStatus, Tracking
from deskhand.kit.imports import Imported
from deskhand.kit.markup import one_line, safe_link
from deskhand.kit.rows import Row, RowError, build_records, first_text
from deskhand.kit.tables import TABLE_SUFFIXES, read_table
from deskhand.kit.text_files import read_by_suffix

T = TypeVar("T")

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_ROUNDED_BY_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


def read_orders(path: Path) -> Imported[Order]:
    return read_by_suffix(path, dict.fromkeys(TABLE_SUFFIXES, _read_order_table))


def _read_order_table(path: Path) -> Imported[Order]:
    table = read_table(path, [PLAIN])
    # One bad row gives up its whole order: a shopper must not be shown half of one.
    return build_records(table.rows, lambda rows, _: _order(rows))


def _order(rows: Sequence[Row]) -> Order:
    status = _agreed(rows, "status", _status)
    if status is None:
        raise RowError(rows[0].number, "the status is missing")
    return Order(
        id=_code(rows[0], "id"),
        status=status,
        email=_agreed(rows, "email", _email) or "",
        customer_id=_agreed(rows, "customer_id", _code) or "",
        placed_on=_agreed(rows, "order_date", Row.day),
        estimated_delivery=_agreed(rows, "estimated_delivery", Row.day),
        delivered_on=_agreed(rows, "delivery_date", Row.day),
        tracking=_tracking(rows),
        items=tuple(_item(row) for row in rows if row["item"]),
        total=_agreed(rows, "total", Row.amount),
    )


def _agreed(rows: Sequence[Row], field: str, read: Callable[[Row, str], T]) -> T | None:
    """Rows that disagree may be two customers' orders under one number."""
    filled = [row for row in rows if row[field]]
    if not filled:
        return None
    value = read(filled[0], field)
    for row in filled[1:]:
        if read(row, field) != value:
            raise row.error(field, f"differs from row {filled[0].number} of the same order")
    return value


def _status(row: Row, field: str) -> OrderStatus | None:
    return row.choice(field, STATUSES, f"one of {', '.join(get_args(OrderStatus))}")


def _email(row: Row, field: str) -> str:
    if not _EMAIL.fullmatch(row[field]):
        raise row.error(field, "is not an email address")
    return row[field].lower()


def _code(row: Row, field: str) -> str:
    if _ROUNDED_BY_SPREADSHEET.fullmatch(row[field]):
        raise row.error(field, "was rounded by a spreadsheet; format the column as text")
    return row[field].removeprefix("'")


def _tracking(rows: Sequence[Row]) -> tuple[Tracking, ...]:
    parcels: dict[str, list[Row]] = {}
    for row in rows:
        if row["tracking_number"]:
            parcels.setdefault(_code(row, "tracking_number"), []).append(row)
    return tuple(
        Tracking(
            number=number,
            carrier=one_line(first_text(parcel, "carrier")),
            url=safe_link(first_text(parcel, "tracking_url")),
        )
        for number, parcel in parcels.items()
    )


def _item(row: Row) -> OrderItem:
    quantity = row.count("quantity")
    if quantity is not None and quantity < 1:
        raise row.error("quantity", "is less than 1")
    return OrderItem(name=one_line(row["item"]), quantity=quantity or 1, price=row.amount("price"))
