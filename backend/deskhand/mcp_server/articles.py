"""The help articles, as MCP resources."""

from urllib.parse import quote, unquote

from mcp import MCPError, types

from deskhand.agents.shop import Shop
from deskhand.knowledge.articles import Article

_PREFIX = "deskhand://articles/"
_MARKDOWN = "text/markdown"
_PAGE = 200

TEMPLATE = types.ResourceTemplate(
    uri_template=_PREFIX + "{id}",
    name="article",
    description="A help article, whole.",
    mime_type=_MARKDOWN,
)


def list_articles(shop: Shop, cursor: str | None) -> types.ListResourcesResult:
    """The cursor is the last URI given, so an edit between two pages skips no article."""
    if cursor and not cursor.startswith(_PREFIX):
        raise MCPError(types.INVALID_PARAMS, "That cursor is not one that this server gave.")
    articles, after = shop.help.articles, _id_in(cursor or "")
    left = sorted(key for key in articles if key > after)
    page = [_listed(articles[key]) for key in left[:_PAGE]]
    return types.ListResourcesResult(
        resources=page, next_cursor=page[-1].uri if len(left) > _PAGE else None
    )


def read_article(shop: Shop, uri: str) -> types.ReadResourceResult:
    article = shop.help.articles.get(_id_in(uri)) if uri.startswith(_PREFIX) else None
    if article is None:
        raise MCPError(types.INVALID_PARAMS, "No article has that URI. resources/list has them.")
    text = f"# {article.title}\n\n{article.content}"
    contents = types.TextResourceContents(uri=_uri_of(article), mime_type=_MARKDOWN, text=text)
    return types.ReadResourceResult(contents=[contents])


def _listed(article: Article) -> types.Resource:
    return types.Resource(
        uri=_uri_of(article),
        name=article.id,
        title=article.title,
        description=article.category or None,
        mime_type=_MARKDOWN,
    )


def _uri_of(article: Article) -> str:
    return _PREFIX + quote(article.id, safe="")


def _id_in(uri: str) -> str:
    return unquote(uri.removeprefix(_PREFIX))
