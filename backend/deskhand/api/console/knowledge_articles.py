"""Articles: listing, writing, hiding and deleting. An id can hold any sign, so it is a query."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel
from sqlalchemy import Connection

from deskhand.api.console.access import Administering, Working
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.paging import PageNumber
from deskhand.library.article_views import (
    ArticleDetail,
    ArticleList,
    Show,
    detail_of,
    list_articles,
)
from deskhand.library.contents import Library
from deskhand.library.drafts import Draft, Markdown, cleaned
from deskhand.library.edits import edits_of
from deskhand.library.writing import Writing, as_in_the_file, hidden, rewritten

Search = Annotated[str, Query(max_length=200)]

_VERSIONS_SHOWN = 20


class Typed(BaseModel):
    content: Markdown


class Visibility(CamelModel):
    is_hidden: bool


def routes(database: Database, library: Library) -> APIRouter:
    router, writing = APIRouter(prefix="/knowledge"), Writing(database, library)

    def read(db: Connection, article_id: str) -> ArticleDetail:
        return detail_of(writing.entry(db, article_id), edits_of(db, article_id, _VERSIONS_SHOWN))

    @router.get("/articles")
    async def articles(q: Search = "", show: Show = "all", page: PageNumber = 1) -> ArticleList:
        return await asyncio.to_thread(list_articles, library.contents, q, show, page)

    @router.post("/articles", status_code=201)
    async def write_article(body: Draft, member: Working) -> ArticleDetail:
        article_id = await writing.create(member, await asyncio.to_thread(body.checked))
        return await database.run(read, article_id)

    @router.get("/article")
    async def open_article(id: str) -> ArticleDetail:
        return await database.run(read, id)

    @router.put("/article")
    async def edit_article(id: str, version: str, body: Draft, member: Working) -> ArticleDetail:
        """Refused with `changed_meanwhile` unless `version` is the article's latest."""
        await writing.change(member, id, version, rewritten(await asyncio.to_thread(body.checked)))
        return await database.run(read, id)

    @router.patch("/article", status_code=204)
    async def hide_article(id: str, version: str, body: Visibility, member: Working) -> None:
        await writing.change(member, id, version, hidden(body.is_hidden))

    @router.post("/article/revert", status_code=204)
    async def revert_article(id: str, version: str, member: Working) -> None:
        """Back to the file's version."""
        await writing.change(member, id, version, as_in_the_file)

    @router.delete("/article", status_code=204)
    async def delete_article(id: str, version: str, _admin: Administering) -> None:
        await writing.delete(id, version)

    @router.post("/preview")
    async def preview_text(body: Typed) -> Typed:
        """The text as shoppers would get it."""
        return Typed.model_construct(content=await asyncio.to_thread(cleaned, body.content))

    return router
