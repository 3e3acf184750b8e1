"""The instructions that every specialist's model starts from."""

import json

from babel import Locale

from deskhand.agents.shop import Shop
from deskhand.agents.specialists import prompt


def brief(shop: Shop) -> str:
    language = Locale.parse(shop.business.language, sep="-").english_name
    rules = prompt("assistant").format(shop=shop.business.name, language=language)
    told = {"title", "content", "url"}
    articles = [article.model_dump(include=told, exclude_none=True) for article in shop.pinned]
    pinned = [prompt("pinned").format(articles=as_data(articles))] if shop.pinned else []
    return "\n\n".join([rules, *pinned])


def as_data(data: object) -> str:
    """One line of JSON with no angle bracket, so that no text in it can close the tag around it."""
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c").replace(">", "\\u003e")
