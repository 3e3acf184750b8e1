"""The two cookies of a member's browser."""

from typing import Literal

from fastapi import Request, Response

from deskhand.api.services import origin_of
from deskhand.identity.staff_sessions import SESSION_SECONDS
from deskhand.identity.staff_sign_in import Entrance

Kind = Literal["session", "device"]

_DEVICE_SECONDS = 365 * 24 * 3600


def read_cookie(request: Request, kind: Kind) -> str:
    return request.cookies.get(_name(request, kind), "")


def give_cookies(request: Request, response: Response, entrance: Entrance) -> None:
    _write(request, response, "session", entrance.session, SESSION_SECONDS)
    _write(request, response, "device", entrance.device, _DEVICE_SECONDS)


def clear_session_cookie(request: Request, response: Response) -> None:
    _write(request, response, "session", "", 0)


def _write(request: Request, response: Response, kind: Kind, value: str, seconds: int) -> None:
    name, secure = _name(request, kind), _is_https(request)
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="strict")


def _name(request: Request, kind: Kind) -> str:
    """The prefix stops a neighbouring subdomain, such as the shop's, from planting one."""
    return f"{'__Host-' if _is_https(request) else ''}deskhand_{kind}"


def _is_https(request: Request) -> bool:
    return request.url.scheme == "https" or origin_of(request).startswith("https:")
