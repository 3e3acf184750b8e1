"""Reading a file from a business's catalog/ folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from deskhand.commerce.exports import google, magento, plain, shopify, woocommerce
from deskhand.commerce.exports.sales import Calendar
from deskhand.commerce.products import Product
from deskhand.kit.imports import Imported
from deskhand.kit.numbers import currency_codes_in
from deskhand.kit.rows import Row
from deskhand.kit.tables import JSON_SUFFIXES, TABLE_SUFFIXES, ColumnMap, read_table
from deskhand.kit.text_files import read_by_suffix

_SUFFIXES = (*TABLE_SUFFIXES, *JSON_SUFFIXES, ".xml", ".txt")

# The plain form comes last, because its headers also turn up in platforms' exports.
_PLATFORMS: dict[ColumnMap, Callable[[Sequence[Row], Calendar], Imported[Product]]] = {
    shopify.COLUMNS: shopify.products,
    woocommerce.COLUMNS: woocommerce.products,
    magento.COLUMNS: magento.products,
    google.COLUMNS: google.products,
    plain.COLUMNS: plain.products,
}


def read_products(path: Path, now: datetime | None = None) -> Imported[Product]:
    """Prices are those in force `now`, which is by default this machine's local time."""
    calendar = Calendar(now or datetime.now().astimezone())
    return read_by_suffix(path, dict.fromkeys(_SUFFIXES, partial(_read, calendar)))


def _read(calendar: Calendar, path: Path) -> Imported[Product]:
    table = read_table(path, list(_PLATFORMS))
    if table.columns is plain.COLUMNS:
        woocommerce.refuse_unrecognised_export(table.rows)
    imported = _PLATFORMS[table.columns](table.rows, calendar)
    written = (row[field] for row in table.rows for field in ("price", "currency"))
    currencies = currency_codes_in([*written, *table.notes_on("price")])
    # A platform's own columns are known, but a home-made one may be a price under another name.
    unread = ", ".join(f'"{header}"' for header in table.unread if table.columns is plain.COLUMNS)
    notes = [f"these columns are not read: {unread}"] if unread else []
    return replace(
        imported,
        stale_on=calendar.next_change,
        currencies=currencies,
        notes=notes,
        form=table.columns.name,
    )
