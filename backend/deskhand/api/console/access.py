"""Who may call a console route."""

from typing import Annotated

from fastapi import Depends, Request

from deskhand.api.console.cookies import read_cookie
from deskhand.api.services import Provided
from deskhand.identity.staff import Member
from deskhand.identity.staff_sessions import signed_in_member
from deskhand.kit.errors import ForbiddenError, UnauthenticatedError

CSRF_HEADER = "X-Deskhand-Console"


async def from_the_console(request: Request) -> None:
    """Another site's page cannot add a header unasked, and browsers say where a request began."""
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign or not (request.method in ("GET", "HEAD") or CSRF_HEADER in request.headers):
        raise ForbiddenError(
            "cross_site", f"This must come from the console itself, with the header {CSRF_HEADER}."
        )


async def working(request: Request, services: Provided) -> Member:
    member = await services.database.run(signed_in_member, read_cookie(request, "session"))
    if member is None:
        raise UnauthenticatedError("not_signed_in", "Sign in to the console first.")
    await from_the_console(request)
    return member


Working = Annotated[Member, Depends(working)]


async def _administering(member: Working) -> Member:
    if member.role != "admin":
        raise ForbiddenError("admins_only", "Only an admin can do this.")
    return member


Administering = Annotated[Member, Depends(_administering)]
