"""Which rows are meant for shoppers."""

from collections.abc import Sequence

from deskhand.commerce.exports.stock import AVAILABILITY
from deskhand.kit.rows import YES_OR_NO, Row

HEADERS = {
    "published": ["published", "is_published", "published_on_online_store", "publicado"],
    "active": ["active", "is_active", "enabled", "ativo"],
    "visible": ["visible", "is_visible", "visível", "exibir_na_loja"],
    "status": ["status", "product_status", "situação"],
    "visibility": [
        *["visibility", "visibility_in_catalog", "catalog_visibility"],
        *["visibilidade", "visibilidade_no_catálogo"],
    ],
    "draft": ["draft", "is_draft", "rascunho"],
    "hidden": ["hidden", "is_hidden", "oculto"],
    "archived": ["archived", "is_archived", "arquivado"],
    "discontinued": ["discontinued", "descontinuado"],
}

_SHOWN = (
    "active, published, publish, live, enabled, visible, public, online, listed, catalog, search, "
    "new, sale, on sale, for sale, clearance, featured, ativo, ativa, publicado, visivel, novo"
)
_WITHHELD = (
    "draft, archived, unlisted, unpublished, hidden, inactive, disabled, private, pending, "
    "pending review, scheduled, future, offline, trash, deleted, discontinued, -1, rascunho, "
    "arquivado, oculto, inativo, inativa, desativado, privado, pendente, excluido, descontinuado"
)
_IS_SHOWN = {
    **dict.fromkeys([*AVAILABILITY, *_SHOWN.split(", ")], True),
    **dict.fromkeys(_WITHHELD.split(", "), False),
    **YES_OR_NO,
}
_WITHHOLDING_FLAGS = ("draft", "hidden", "archived", "discontinued")


def is_shown(row: Row, product: Row | None = None) -> bool:
    """Where a variant's row is silent, its product's row decides."""
    product = product or row
    fields = (field for field in HEADERS if row.cells.get(field) or product.cells.get(field))
    return not any(_withholds(row if row[field] else product, field) for field in fields)


def shown_rows(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if is_shown(row, rows[0])]


def _withholds(row: Row, field: str) -> bool:
    if field in _WITHHOLDING_FLAGS:
        return bool(row.visibility(field, YES_OR_NO, "yes or no"))
    # An unknown word may be this shop's name for a draft.
    return not row.visibility(field, _IS_SHOWN, "a known word, such as yes, no, active or draft")
