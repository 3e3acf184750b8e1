"""Magento's product export, in which a parent's row lists its children."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from deskhand.commerce.exports import stock
from deskhand.commerce.exports.product_rows import (
    PRICES,
    SALE_DATES,
    product_of,
    usable,
    variant_of,
)
from deskhand.commerce.exports.sales import Calendar
from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import Imported
from deskhand.kit.rows import Row, RowError, build_records
from deskhand.kit.tables import ColumnMap

COLUMNS = ColumnMap(
    name="a Magento export",
    required=["id", "name"],
    marks=["attribute_set_code", "store_view_code", "product_online", "configurable_variations"],
    numbers=[*PRICES, "quantity"],
    # The last two only show whether this file puts the day or the month first.
    dates=[*SALE_DATES, "created_at", "updated_at"],
    headers={
        "id": ["sku"],
        "status": ["product_online", "status"],
        "type": ["product_type"],
        "category": ["categories"],
        "summary": ["short_description"],
        "sale_price": ["special_price"],
        "sale_start": ["special_price_from_date"],
        "sale_end": ["special_price_to_date"],
        "image": ["base_image"],
        "quantity": ["qty"],
        **{
            name: [name]
            for name in [
                *["sku", "name", "description", "price", "visibility", "store_view_code"],
                *["additional_attributes", "configurable_variations", "associated_skus"],
                *["is_in_stock", "manage_stock", "use_config_manage_stock", "allow_backorders"],
                *["configurable_variation_labels", "created_at", "updated_at"],
            ]
        },
    },
)

# The export does not say which attributes the storefront shows, and costs are among them.
_DESCRIPTIVE = (
    "material fabric pattern color size style fit finish gender age_group season climate activity "
    "capacity dimensions features care warranty"
)
_IS_ENABLED = {"1": True, "enabled": True, "2": False, "0": False, "disabled": False}
_IS_LISTED = {
    **dict.fromkeys(["catalog, search", "catalog", "search", "4", "3", "2"], True),
    **dict.fromkeys(
        ["catalogo, busca", "catalogo, pesquisa", "catalogo", "busca", "pesquisa"], True
    ),
    **dict.fromkeys(["not visible individually", "nao visivel individualmente", "1"], False),
}
_BETWEEN_PAIRS = re.compile(r"[,;|] ?(?=\w+=)")
_BETWEEN_PATHS = re.compile(r",(?! )")
_BETWEEN_LEVELS = re.compile(r"(?<!\\)/")

_Children = dict[str, dict[str, str]]
"""Each child's options, by its SKU."""


def products(rows: Sequence[Row], calendar: Calendar) -> Imported[Product]:
    rows = _default_view(rows)
    children = {row["id"]: _children(row) for row in rows}
    claimed = {sku for each in children.values() for sku in each}
    standing = [
        row
        for row in rows
        if row["id"] not in claimed or _IS_LISTED.get(row.keyword("visibility"), False)
    ]
    export = _Export({row["id"]: row for row in reversed(rows)}, children, calendar)
    return build_records(standing, export.product)


@dataclass(frozen=True)
class _Export:
    by_sku: Mapping[str, Row]
    children: Mapping[str, _Children]
    calendar: Calendar

    def product(self, rows: Sequence[Row], skipped: list[RowError]) -> Product | None:
        head, *repeats = rows
        is_listed = head.visibility("visibility", _IS_LISTED, "one that Magento has in English")
        if is_listed is False or not _is_enabled(head):
            return None
        skipped += [row.error("sku", f"is already used in row {head.number}") for row in repeats]
        variants = self._variants(head, skipped)
        attributes = _pairs(head["additional_attributes"])
        brand = _unquoted(attributes.get("brand") or attributes.get("manufacturer", ""))
        # A path such as /a/b/mug.jpg is relative to a media folder that the file does not name.
        image = head["image"] if "://" in head["image"] else ""
        readable = head.with_cells({"category": _paths(head), "brand": brand, "image": image})
        return product_of([readable], variants, _details(attributes, variants))

    def _variants(self, head: Row, skipped: list[RowError]) -> list[Variant]:
        if children := self.children[head["id"]]:
            found = usable(children.items(), lambda child: self._child(head, *child), skipped)
            return [variant for variant in found if variant]
        if head.keyword("type") in ("configurable", "grouped", "bundle"):
            # Their prices and stock are made up of other products'.
            return [Variant(sku=head.code("sku"))]
        return [variant_of(head, {}, _stock(head), self.calendar)]

    def _child(self, head: Row, sku: str, options: Mapping[str, str]) -> Variant | None:
        if sku not in self.by_sku:
            raise RowError(head.number, f'its variant "{sku}" is not in the file')
        if not _is_enabled(row := self.by_sku[sku].checked()):
            return None
        variant = variant_of(row, options or {"Item": row["name"]}, _stock(row), self.calendar)
        return variant if options else replace(variant, sku="")


def _default_view(rows: Sequence[Row]) -> list[Row]:
    """A store view's row holds only what differs there, such as a translation."""
    general = {row["id"] for row in rows if not row["store_view_code"]}
    changes = {row["id"]: row for row in rows if row["store_view_code"] == "default"}
    kept = []
    for row in rows:
        if not row["store_view_code"] or row["id"] not in general:
            general.add(row["id"])
            kept.append(_overridden(row, changes[row["id"]]) if row["id"] in changes else row)
    return kept


def _overridden(row: Row, view: Row) -> Row:
    changed = {field: text for field, text in view.cells.items() if text}
    changed["additional_attributes"] = (
        f"{row['additional_attributes']},{view['additional_attributes']}"
    )
    return replace(view if view.flaw else row, cells={**row.cells, **changed})


def _is_enabled(row: Row) -> bool:
    return row.visibility("status", _IS_ENABLED, "1 for enabled or 2 for disabled") is not False


def _children(row: Row) -> _Children:
    labels = _pairs(row["configurable_variation_labels"])
    members = (each.partition("=")[0].strip() for each in row["associated_skus"].split(","))
    children: _Children = {sku: {} for sku in members if sku}
    for pairs in map(_pairs, row["configurable_variations"].split("|")):
        if sku := pairs.pop("sku", ""):
            options = {labels.get(code) or _label(code): value for code, value in pairs.items()}
            children.setdefault(sku, {}).update(options)
    return children


def _pairs(text: str) -> dict[str, str]:
    """From `size=M,color=Red`, where a value may hold commas and may be quoted."""
    pairs = (each.partition("=") for each in _BETWEEN_PAIRS.split(text.strip(",")))
    return {code.strip(): value.strip() for code, _, value in pairs if value}


def _label(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _details(attributes: Mapping[str, str], variants: Sequence[Variant]) -> dict[str, str]:
    options = {name for variant in variants for name in variant.options}
    return {
        _label(code): ", ".join(map(_unquoted, attributes[code].split("|")))
        for code in _DESCRIPTIVE.split()
        if code in attributes and _label(code) not in options
    }


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if value.startswith('"') else value


def _paths(row: Row) -> str:
    """Without the shop's root category, at which every path starts."""
    paths = (_BETWEEN_LEVELS.split(path)[1:] for path in _BETWEEN_PATHS.split(row["category"]))
    return "\n".join(">".join(levels).replace("\\/", "/") for levels in paths)


def _stock(row: Row) -> stock.Stock:
    is_in_stock, counted = row.flag("is_in_stock"), stock.counted(row)
    if row.flag("manage_stock") is False:
        if not row.flag("use_config_manage_stock"):
            return stock.IN_STOCK
        # The shop's own setting applies, and not every version's export repeats it here.
        if is_in_stock is False:
            return stock.UNKNOWN
        return counted if counted.in_stock else stock.IN_STOCK
    if is_in_stock is False:
        return stock.Stock(False, 0 if counted.quantity == 0 else None)
    if counted.in_stock is False:
        # With 1 the storefront says "in stock", and with 2 it warns of the wait.
        return {"1": stock.IN_STOCK, "2": stock.BACKORDER}.get(
            row.keyword("allow_backorders"), counted
        )
    return counted if counted.in_stock else stock.Stock(is_in_stock)
