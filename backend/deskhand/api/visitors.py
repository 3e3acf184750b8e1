"""Becoming a visitor, signing in and signing out."""

from contextlib import suppress

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from deskhand.api.services import Bearer, Calling, Provided
from deskhand.business.settings import Limits
from deskhand.conversations.threads import transfer_threads
from deskhand.identity.customers import Customer, SignIn
from deskhand.identity.visitors import authenticate, create_visitor, renew, revoke
from deskhand.kit.database import Database
from deskhand.kit.errors import UnauthenticatedError
from deskhand.kit.networks import address_of
from deskhand.kit.rates import per_minute
from deskhand.kit.throttle import Counter, Throttle


class VisitorRequest(BaseModel):
    identity: str | None = Field(None, max_length=8000, description="The shop's JWT (HS256)")


class VisitorToken(BaseModel):
    token: str


class Me(BaseModel):
    customer: Customer | None


def visitor_routes(database: Database, limits: Limits) -> APIRouter:
    router = APIRouter(prefix="/api/visitors", tags=["identity"])
    rate = per_minute(limits.new_visitors_per_minute)
    throttle = Throttle(Counter(database), "visitors", rate)

    @router.post("")
    async def new_visitor(
        request: Request, services: Provided, bearer: Bearer, body: VisitorRequest | None = None
    ) -> VisitorToken:
        """A guest who signs in, sending their token too, keeps their conversations.

        A customer who does so has that token renewed.
        """
        identity = body.identity if body else None
        sign_in = None if identity is None else services.identity.verify(identity)
        earlier = bearer.credentials if bearer else None
        if sign_in and earlier:
            is_renewed = await services.database.run(renew, earlier, sign_in)
            if is_renewed:
                return VisitorToken(token=earlier)
        refusal = "Too many new visitors from this address. Please wait."
        await throttle.admit(address_of(request), refusal)
        token, transferred = await services.database.run(_admit, sign_in, earlier)
        services.clerk.notice(transferred)
        return VisitorToken(token=token)

    @router.get("/me")
    async def me(caller: Calling) -> Me:
        """Who the token stands for."""
        return Me(customer=caller.visitor.customer)

    @router.delete("/me", status_code=204)
    async def reset(caller: Calling, services: Provided) -> None:
        """Revokes the token."""
        await services.database.run(revoke, caller.visitor)

    return router


def _admit(
    db: Connection, sign_in: SignIn | None, earlier_token: str | None
) -> tuple[str, list[str]]:
    visitor, token = create_visitor(db, sign_in)
    transferred = []
    if sign_in and earlier_token:
        with suppress(UnauthenticatedError):
            earlier = authenticate(db, earlier_token)
            if earlier.customer is None:
                transferred = transfer_threads(db, earlier, visitor)
            revoke(db, earlier)
    return token, transferred
