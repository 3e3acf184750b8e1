"""The loader that a shop's pages include, and the frame that it opens."""

import gzip
import hashlib
import json
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from deskhand.api.pages import accepts, asset_path, built_file, built_page
from deskhand.api.services import Provided
from deskhand.business.palette import palette_of
from deskhand.business.settings import Business
from deskhand.business.wording import Wording
from deskhand.kit.errors import NotFoundError

router = APIRouter(include_in_schema=False)


_LOADER_HEADERS = {"Cache-Control": "public, max-age=300", "Vary": "Accept-Encoding, Origin"}


@router.api_route("/widget.js", methods=["GET", "HEAD"])
async def loader(request: Request, services: Provided) -> Response:
    code = built_file("loader.js").read_text("utf-8")
    script = f"(LOOK=>{{{code}}})({_look(services.turns.shop.business)})".encode()
    etag = f'W/"{hashlib.sha256(script).hexdigest()[:16]}"'
    headers = _LOADER_HEADERS | {"ETag": etag}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if accepts(request.headers, "gzip"):
        script, headers = _gzipped(script), headers | {"Content-Encoding": "gzip"}
    return Response(script, headers=headers, media_type="text/javascript")


@router.api_route("/widget", methods=["GET", "HEAD"])
async def frame(services: Provided) -> Response:
    ancestors = " ".join(("'self'", *services.turns.shop.business.origins))
    return built_page("widget", {"frame-ancestors": ancestors})


@router.api_route("/widget/cart", methods=["GET", "HEAD"])
async def cart(services: Provided) -> Response:
    """The module that fills the platform's cart, from web/src/carts."""
    platform = services.turns.shop.business.cart
    if platform is None:
        raise NotFoundError("no_cart", "This shop's widget knows no platform's cart.")
    return RedirectResponse(asset_path(platform))


def _look(business: Business) -> str:
    """As `Look` in web/src/loader/settings.ts."""
    palette, wording = palette_of(business.widget.color), Wording(business)
    look = {
        "color": palette.brand,
        "onColor": palette.on_brand,
        "position": business.widget.position,
        "language": business.language,
    } | {name: wording.say(f"widget.{name}") for name in ("label", "unread", "unavailable")}
    cart = {"cart": True} if business.cart else {}
    return json.dumps(look | cart, ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=1)
def _gzipped(script: bytes) -> bytes:
    return gzip.compress(script, mtime=0)
