"""A catalogue with ordinary column names, in which rows that share an id are variants."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from deskhand.commerce.exports import stock
from deskhand.commerce.exports.plain_columns import COLUMNS, DETAILS, OPTIONS, TRAITS
from deskhand.commerce.exports.product_rows import PRICES, product_of, usable, variant_of
from deskhand.commerce.exports.sales import Calendar
from deskhand.commerce.exports.visibility import is_shown, shown_rows
from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import Imported
from deskhand.kit.rows import YES_OR_NO, Row, RowError, build_records, first_text

__all__ = ["COLUMNS", "products"]

_VariantMaker = Callable[[Row, Mapping[str, str], stock.Stock], Variant]

_LABELS = [*TRAITS, *DETAILS]
_BETWEEN_OPTIONS = re.compile(r"\n|[,;|](?=[^,;|:=]+[:=])")
_NAME_AND_VALUE = re.compile(r"([^:=]+)[:=](.*)")


def products(rows: Sequence[Row], calendar: Calendar, *, hourly: bool = False) -> Imported[Product]:
    make_variant = partial(variant_of, calendar=calendar, hourly=hourly)
    return build_records(rows, partial(_product, make_variant))


def _product(
    make_variant: _VariantMaker, rows: Sequence[Row], skipped: list[RowError]
) -> Product | None:
    if not (shown := shown_rows(rows)):
        return None
    offers = [offer for row in shown for offer in _offers(row)]
    varying, details = _traits(offers)
    # A draft variant's row describes nothing, unless it is the first and so the product's own.
    described = [_categorised(row) for row in (*shown, *offers, rows[0])]
    name = first_text(described, "name")

    def variant(row: Row) -> Variant:
        options = _options(row, varying)
        if row["name"] not in ("", name) and not options and row["sku"] in ("", rows[0]["sku"]):
            raise row.error("id", f"already belongs to another product, in row {rows[0].number}")
        return make_variant(row, options, _stock(row))

    return product_of(described, usable(offers, variant, skipped), details)


def _offers(row: Row) -> list[Row]:
    """A row for each variant that is nested in this one, or else this one."""
    if not (variants := row.nested.get("variants")):
        return [row]
    return [_inheriting(row, variant) for variant in variants if is_shown(variant)]


def _inheriting(parent: Row, variant: Row) -> Row:
    own = {field: text for field, text in variant.cells.items() if text}
    # A product's count is of all its variants, and its sale is not of one that is priced apart.
    dropped = ["sku", "options", "in_stock", "quantity", *(PRICES if "price" in own else [])]
    inherited = {field: text for field, text in parent.cells.items() if field not in dropped}
    if "in_stock" not in own and "quantity" not in own:
        overall = stock.stated_and_counted(parent)
        inherited["in_stock"] = (
            overall.delay or {True: "yes", False: "no", None: ""}[overall.in_stock]
        )
    return replace(parent, cells={**variant.cells, **inherited, **own})


def _options(row: Row, varying: Sequence[str]) -> dict[str, str]:
    names = filter(row.cells.get, (*OPTIONS, *varying))
    options = {name: row[name].replace("\n", ", ") for name in names}
    for part in _BETWEEN_OPTIONS.split(row["options"]):
        if pair := _NAME_AND_VALUE.fullmatch(part.strip()):
            options[pair[1][0].upper() + pair[1][1:]] = pair[2]
    if not options and row.keyword("label") not in ("", "default", "default title"):
        options["Option"] = row["label"]
    return options


def _stock(row: Row) -> stock.Stock:
    if _is_untracked(row):
        row = row.with_cells({"quantity": ""})
    found, status = stock.stated_and_counted(row), row.keyword("status")
    # Under `status`, a yes or no says whether the product is published.
    if found == stock.UNKNOWN and status not in YES_OR_NO:
        return stock.AVAILABILITY.get(status, found)
    return found


def _is_untracked(row: Row) -> bool:
    if row["tracked"]:
        return YES_OR_NO.get(row.keyword("tracked")) is False
    return "tracked" in row.cells and not stock.stated_and_counted(row).in_stock


def _traits(rows: Sequence[Row]) -> tuple[list[str], dict[str, str]]:
    """The traits that tell these variants apart, and the details that they all share."""
    values = defaultdict[str, dict[str, str]](dict)
    for row in rows:
        for label in filter(row.cells.get, _LABELS):
            values[label].setdefault(row.keyword(label), row[label].replace("\n", ", "))
    varying = [label for label, found in values.items() if len(found) > 1 and label in TRAITS]
    shared = {label: found.popitem()[1] for label, found in values.items() if len(found) == 1}
    if shared.get("Condition", "").casefold() == "new":
        del shared["Condition"]
    return varying, shared


def _categorised(row: Row) -> Row:
    stands_in = row["type"] and "category" not in row.cells
    return row.with_cells({"category": row["type"]}) if stands_in else row
