"""The tools' searches, as plain ranked lists."""

from typing import TypedDict

from deskhand.agents.shop import Shop
from deskhand.agents.tools.help import search_help
from deskhand.agents.tools.products import SearchProducts
from deskhand.agents.tools.tool import LONGEST_QUERY

_PASSAGES_PER_ARTICLE = 3


class Result(TypedDict):
    id: str
    title: str
    score: float


def _products(shop: Shop, query: str, limit: int) -> list[Result]:
    matches = SearchProducts(query=query[:LONGEST_QUERY]).search(shop, limit)
    return [
        Result(id=product.id, title=product.name, score=round(matches.scores.get(product.id, 0), 4))
        for product in matches.ranking
    ]


def _articles(shop: Shop, query: str, limit: int) -> list[Result]:
    best: dict[str, Result] = {}
    for found in search_help(shop, query, limit * _PASSAGES_PER_ARTICLE):
        article = found.passage.article
        best.setdefault(
            article.id, Result(id=article.id, title=article.title, score=round(found.score, 4))
        )
    return list(best.values())[:limit]


SEARCHES = {"products": _products, "articles": _articles}
