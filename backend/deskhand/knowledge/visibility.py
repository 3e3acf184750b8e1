"""Whether an article's own file marks it as not for shoppers."""

import re
from collections.abc import Sequence

from deskhand.kit.rows import YES_OR_NO, Row

_HIDING = {
    "draft": ["draft", "is draft", "rascunho"],
    "internal": ["internal", "is internal", "internal only", "staff only", "interno", "interna"],
    "private": ["private", "is private", "privado", "privada"],
    "hidden": ["hidden", "is hidden", "oculto", "oculta"],
    "unpublished": ["unpublished"],
    "archived": ["archived", "arquivado", "arquivada"],
}
_SHOWING = {
    "published": ["published", "is published", "publish", "publicado", "publicada"],
    "public": ["public", "is public", "publico", "publica"],
    "visible": ["visible", "is visible", "visivel"],
    "active": ["active", "is active", "enabled", "ativo", "ativa"],
}
_STATES = {
    "status": ["status", "state", "situacao"],
    "visibility": ["visibility", "audience", "visibilidade"],
}
VISIBILITY_HEADERS = {**_HIDING, **_SHOWING, **_STATES}

_TICKED = {**YES_OR_NO, "x": True}
_IS_SHOWN = {
    **{word: True for words in _SHOWING.values() for word in words},
    **{word: False for words in _HIDING.values() for word in words},
    **dict.fromkeys(["live", "everyone", "all", "customers", "todos"], True),
    **dict.fromkeys(["inactive", "disabled", "pending", "staff", "agents", "inativo"], False),
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def is_hidden(row: Row) -> bool:
    """Raises RowError for a value that could mean either."""
    return (
        any(row.visibility(field, _TICKED, "yes or no") for field in _HIDING)
        or any(_is_shown(row, field) is False for field in _SHOWING)
        or any(row.visibility(field, _IS_SHOWN, "published or draft") is False for field in _STATES)
    )


def with_blanks_settled(rows: Sequence[Row]) -> list[Row]:
    """Where some rows are ticked as published, those left blank are not."""
    ticked = [name for name in _SHOWING if any(_is_ticked(row, name) for row in rows)]
    return [row.with_cells({name: "no" for name in ticked if not row[name]}) for row in rows]


def _is_ticked(row: Row, field: str) -> bool:
    return bool(_DATE.match(row[field]) or _TICKED.get(row.keyword(field)))


def _is_shown(row: Row, field: str) -> bool | None:
    # "Published" as often holds the day on which it was.
    return True if _DATE.match(row[field]) else row.visibility(field, _TICKED, "yes or no")
