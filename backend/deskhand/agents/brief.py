"""The instructions that every specialist's model starts from."""

import json
from collections.abc import Sequence

from babel import Locale

from deskhand.agents.shop import Shop
from deskhand.agents.specialists import prompt
from deskhand.knowledge.articles import Article


def brief(shop: Shop) -> str:
    language = Locale.parse(shop.business.language, sep="-").english_name
    rules = prompt("assistant").format(shop=shop.business.name, language=language)
    pinned = [prompt("pinned").format(articles=_fenced(shop.pinned))] if shop.pinned else []
    return "\n\n".join([rules, *pinned])


def _fenced(articles: Sequence[Article]) -> str:
    """One line of JSON with no angle bracket, so that no article can close the tag around it."""
    data = [a.model_dump(include={"title", "content", "url"}, exclude_none=True) for a in articles]
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c").replace(">", "\\u003e")
