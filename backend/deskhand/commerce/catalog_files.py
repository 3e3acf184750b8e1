"""Reading a file from a business's catalog/ folder."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from deskhand.commerce.catalog_columns import PLAIN, SHOPIFY
from deskhand.commerce.catalog_variants import plain_variant, shopify_variant
from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import Imported
from deskhand.kit.markup import one_line, plain_lines, safe_link
from deskhand.kit.rows import YES_OR_NO, Row, RowError, build_records, first_filled, first_text
from deskhand.kit.tables import TABLE_SUFFIXES, ColumnMap, read_table
from deskhand.kit.text_files import read_by_suffix

_VariantReader = Callable[[Row, Sequence[Row]], Variant | None]

# The most particular first: the plain form's headers also turn up in platforms' exports.
_PLATFORMS: dict[ColumnMap, _VariantReader] = {SHOPIFY: shopify_variant, PLAIN: plain_variant}
_HIDDEN = {"draft", "archived", "unlisted", "unpublished", "hidden", "inactive", "disabled"}


def read_products(path: Path) -> Imported[Product]:
    return read_by_suffix(path, dict.fromkeys(TABLE_SUFFIXES, _read_product_table))


def _read_product_table(path: Path) -> Imported[Product]:
    table = read_table(path, list(_PLATFORMS))
    return build_records(table.rows, partial(_product, _PLATFORMS[table.columns]))


def _product(
    read_variant: _VariantReader, rows: Sequence[Row], skipped: list[RowError]
) -> Product | None:
    if _is_hidden(rows):
        return None
    name = one_line(first_text(rows, "name"))
    if not name:
        raise RowError(rows[0].number, "the name is missing")
    variants = _variants(read_variant, rows, skipped)
    if not variants:
        return None
    return Product(
        id=rows[0]["id"],
        name=name,
        category=one_line(_category(rows)),
        brand=one_line(first_text(rows, "brand")),
        description="\n".join(plain_lines(first_text(rows, "description"))),
        tags=_tags(first_text(rows, "tags")),
        url=safe_link(first_text(rows, "url")),
        image=safe_link(first_text(rows, "image") or first_text(rows, "variant_image")),
        variants=variants,
    )


def _is_hidden(rows: Sequence[Row]) -> bool:
    status, published = first_filled(rows, "status"), first_filled(rows, "published")
    if status and status.keyword("status") in _HIDDEN:
        return True
    return published is not None and not published.choice("published", YES_OR_NO, "yes or no")


def _variants(
    read_variant: _VariantReader, rows: Sequence[Row], skipped: list[RowError]
) -> tuple[Variant, ...]:
    variants = []
    for row in rows:
        try:
            if variant := read_variant(row, rows):
                variants.append(variant)
        except RowError as error:
            skipped.append(error)
    return tuple(variants)


def _category(rows: Sequence[Row]) -> str:
    narrowest = first_text(rows, "taxonomy").rpartition(">")[2]
    return first_text(rows, "category") or ("" if narrowest == "Uncategorized" else narrowest)


def _tags(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, text.split(",")))))
