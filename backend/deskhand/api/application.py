"""The routes, put together."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, cast

from fastapi import APIRouter
from fastapi_offline import FastAPIOffline
from starlette.routing import BaseRoute
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from deskhand.api import (
    agent,
    business,
    chat,
    handoff,
    health,
    products,
    ratings,
    shop,
    storefront,
    threads,
    widget,
)
from deskhand.api.body_limit import MAX_BODY_BYTES, DeclaredSizeLimit, name_the_limit
from deskhand.api.console.mounting import mount_console
from deskhand.api.errors import Refusal, handle_errors
from deskhand.api.origins import OriginGuard
from deskhand.api.pages import VIEWER, serve_pages
from deskhand.api.security_headers import SecurityHeaders
from deskhand.api.services import Services
from deskhand.api.visitors import visitor_routes
from deskhand.kit.telemetry.requests import traced_posts

_TURN_PATHS = "/api/agent", "/api/chat"


def create_application(
    services: Services,
    console: Iterable[APIRouter],
    for_programs: Iterable[BaseRoute],
    proxies: list[str],
) -> ASGIApp:
    # FastAPI's own /docs would load its viewer from a CDN.
    app = FastAPIOffline(
        title="Deskhand",
        version=version("deskhand"),
        docs_url=None,
        redoc_url=None,
        static_url=VIEWER,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=MAX_BODY_BYTES,
        responses={"4XX": {"model": Refusal, "description": "Refused, with the cause"}},
    )
    app.state.services = services
    handle_errors(app)
    app.add_exception_handler(413, name_the_limit)
    chatting = agent, chat, threads, ratings, handoff
    for routes in (*chatting, business, products, health, widget, storefront, shop):
        app.include_router(routes.router)
    app.include_router(visitor_routes(services.database, services.turns.shop.business.limits))
    app.router.routes.extend(for_programs)
    mount_console(app, services.database, console)
    serve_pages(app, services.media_folder)
    traced = traced_posts(app, services.tracer, _TURN_PATHS, is_trusted=False)
    origins = services.turns.shop.business.origins
    guarded = SecurityHeaders(OriginGuard(DeclaredSizeLimit(traced), origins))
    return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, guarded), proxies))
