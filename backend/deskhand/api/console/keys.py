"""API keys, for admins."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel

from deskhand.api.console.access import Administering
from deskhand.api.console.fields import Name, moment
from deskhand.identity.api_keys import ListedKey, Scope, create_key, list_keys, revoke_key
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database


class Key(CamelModel):
    id: str
    name: str
    scopes: tuple[Scope, ...]
    hint: str
    created_at: datetime
    last_used_at: datetime | None


class WantedKey(BaseModel):
    name: Name
    scopes: set[Scope]


class MadeKey(CamelModel):
    key: Key
    secret: str


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/keys")

    @router.get("")
    async def keys(_admin: Administering) -> list[Key]:
        return [_shown(key) for key in await database.run(list_keys)]

    @router.post("")
    async def make_key(body: WantedKey, _admin: Administering) -> MadeKey:
        """The secret is given this once."""
        key, secret = await database.run(create_key, body.name, body.scopes)
        return MadeKey(key=_shown(key), secret=secret)

    @router.delete("/{key_id}", status_code=204)
    async def revoke(key_id: str, _admin: Administering) -> None:
        await database.run(revoke_key, key_id)

    return router


def _shown(key: ListedKey) -> Key:
    return Key(
        id=key.id,
        name=key.name,
        scopes=key.scopes,
        hint=key.hint,
        created_at=moment(key.created_at),
        last_used_at=moment(key.last_used_at) if key.last_used_at else None,
    )
