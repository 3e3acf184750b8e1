"""Files and their products, and uploading more."""

import asyncio
from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, Request

from deskhand.agents.shop import Shop
from deskhand.api.console.access import Administering
from deskhand.api.console.knowledge_articles import Search
from deskhand.api.console.responses import PREFIX
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.paging import Paged, PageNumber
from deskhand.library.contents import Library
from deskhand.library.file_views import (
    FileView,
    Preview,
    articles_preview,
    catalog_preview,
    list_files,
)
from deskhand.library.product_views import ProductView, list_products
from deskhand.library.records import ARTICLES, CATALOG
from deskhand.library.uploading import MAX_UPLOAD_BYTES, Uploading, new_upload

LARGER_BODIES = {f"{PREFIX}/knowledge/uploads": MAX_UPLOAD_BYTES}


class Files(CamelModel):
    page: Paged[FileView]
    is_indexing: bool
    max_upload_bytes: int = MAX_UPLOAD_BYTES


def routes(
    database: Database, library: Library, shop: Callable[[], Shop], currency: str | None
) -> APIRouter:
    """`currency` is the one that the settings name, if they do."""
    router, uploading = APIRouter(prefix="/knowledge"), Uploading(database, library, currency)

    @router.get("/products")
    async def products(q: Search = "", page: PageNumber = 1) -> Paged[ProductView]:
        held = library.contents.products
        return await asyncio.to_thread(list_products, held, shop().wording, q, page)

    @router.get("/files")
    async def files(page: PageNumber = 1) -> Files:
        return Files(page=list_files(library.contents, page), is_indexing=library.is_indexing)

    @router.post("/uploads", max_body_size=MAX_UPLOAD_BYTES)
    async def preview_upload(
        kind: Literal["catalog", "articles"],
        name: str,
        admin: Administering,
        request: Request,
        replaces: str | None = None,
    ) -> Preview:
        """The body is the file. None of it is read until the caller is known to be an admin."""
        upload, data = new_upload(admin, kind, name, replaces), await request.body()
        if kind == "catalog":
            tried = await uploading.try_out(upload, data, CATALOG, library.contents.products)
            return await asyncio.to_thread(catalog_preview, tried, shop().business)
        read = await uploading.try_out(upload, data, ARTICLES, library.contents.articles)
        return await asyncio.to_thread(articles_preview, read, library.contents)

    @router.post("/uploads/{upload_id}/confirm", status_code=204)
    async def confirm_upload(upload_id: str, _admin: Administering) -> None:
        await uploading.confirm(upload_id)

    @router.delete("/uploads/{upload_id}", status_code=204)
    async def remove_upload(upload_id: str, _admin: Administering) -> None:
        await uploading.remove(upload_id)

    return router
