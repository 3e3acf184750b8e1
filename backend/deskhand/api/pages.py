"""The built pages, their files, and the business's pictures."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import FileResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from deskhand.kit.errors import UnavailableError

_BUILT = Path(__file__).parent.parent / "static"
VIEWER = "/docs/viewer"
_POLICY = {
    "default-src": "'self'",
    "img-src": "'self' https: data:",
    "base-uri": "'none'",
    "object-src": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
_PACKED = {"br": ".br", "gzip": ".gz"}
_PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")

router = APIRouter(include_in_schema=False)


def accepts(headers: Headers, encoding: str) -> bool:
    return encoding in headers.get("accept-encoding", "")


def built_file(name: str) -> Path:
    if not (_BUILT / name).is_file():
        raise UnavailableError("page_not_built", "The pages are not built. Run `make run`.")
    return _BUILT / name


def asset_path(name: str) -> str:
    """Where a script of the build is served, under its hashed name."""
    hashed = next((file.name for file in _BUILT.glob(f"assets/{name}-*.js")), name)
    return f"/assets/{built_file(f'assets/{hashed}').name}"


def built_page(name: str, policy: Mapping[str, str] | None = None) -> FileResponse:
    return FileResponse(built_file(f"{name}.html"), headers=_page_headers(policy or {}))


def _page_headers(policy: Mapping[str, str]) -> dict[str, str]:
    """`policy` replaces directives of the content security policy."""
    directives = "; ".join(map(" ".join, {**_POLICY, **policy}.items()))
    return {"Cache-Control": "no-cache", "Content-Security-Policy": directives}


@router.get("/docs")
async def api_viewer() -> Response:
    page = get_swagger_ui_html(
        openapi_url="/openapi.json",
        title="Deskhand API",
        swagger_js_url=f"{VIEWER}/swagger-ui-bundle.js",
        swagger_css_url=f"{VIEWER}/swagger-ui.css",
        swagger_favicon_url=f"{VIEWER}/favicon.png",
    )
    script = bytes(page.body).partition(b"<script>")[2].partition(b"</script>")[0]
    digest = b64encode(sha256(script).digest()).decode()
    policy = {"script-src": f"'self' 'sha256-{digest}'", "style-src": "'self' 'unsafe-inline'"}
    page.headers.update(_page_headers(policy))
    return page


@router.api_route("/", methods=["GET", "HEAD"])
async def chat_page() -> FileResponse:
    return built_page("chat")


class _Folder(StaticFiles):
    """It may come after the start: pictures are optional, and a build makes its folder anew."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, check_dir=False)

    async def check_config(self) -> None:
        """Until the folder is there, its files are just not found."""


class _Assets(_Folder):
    """Their names hold a hash of their content, and the build leaves packed copies of each."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        offered = _PACKED if path.endswith((".js", ".css")) else {}
        encoding = next((name for name in offered if accepts(Headers(scope=scope), name)), "")
        response = await super().get_response(path + offered.get(encoding, ""), scope)
        response.headers.update({"Content-Encoding": encoding} if encoding else {})
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        response.headers["Vary"] = "Accept-Encoding"
        return response


class _Pictures(_Folder):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.lower().endswith(_PICTURES):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        # An SVG opened by itself could otherwise run scripts on this origin.
        response.headers["Content-Security-Policy"] = "sandbox; frame-ancestors 'none'"
        response.headers["Cache-Control"] = "public, max-age=300"
        return response


def serve_pages(app: FastAPI, media_folder: Path) -> None:
    app.include_router(router)
    app.mount("/assets", _Assets(_BUILT / "assets"))
    app.mount("/media", _Pictures(media_folder))
