"""Which version of each shared index each replica needs."""

from typing import Literal, NamedTuple

from sqlalchemy import Column, Connection, String, Table, exists, select

from deskhand.kit.database import metadata
from deskhand.kit.replicas import is_connected, replicas

State = Literal["filling", "idle", "in_use"]

index_views = Table(
    "index_views",
    metadata,
    Column("replica", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("version", String, nullable=False),
    Column("state", String, nullable=False),
)
_ROW = index_views.c
_PLACE = "place"
# Not by the roll, which a copy of the database has too.
_IS_CONNECTED = is_connected(_ROW.replica)
_IS_LIVING = _ROW.replica.in_(select(replicas.c.id))


class View(NamedTuple):
    replica: str
    name: str
    version: str


def note(db: Connection, view: View, state: State) -> None:
    db.execute(index_views.delete().where(_ROW.replica == view.replica, _ROW.name == view.name))
    db.execute(index_views.insert().values(**view._asdict(), state=state))


def claim(db: Connection, view: View) -> bool:
    """Tells whether it may fill: no other is filling the same."""
    same = _ROW.name == view.name, _ROW.version == view.version, _ROW.state == "filling"
    is_free = not db.scalar(select(exists().where(*same, _ROW.replica != view.replica, _IS_LIVING)))
    note(db, view, "filling" if is_free else "idle")
    return is_free


def settle(db: Connection, view: View) -> bool:
    """Notes that it is in use, and tells whether it is on every replica."""
    note(db, view, "in_use")
    same = _ROW.name == view.name, _ROW.version == view.version, _ROW.state == "in_use"
    agreeing = select(_ROW.replica).where(*same)
    return not db.scalar(select(exists().where(replicas.c.id.not_in(agreeing))))


def agreed_place(db: Connection, replica: str, offered: str) -> str:
    """Replicas may reach one database by different names. That of those running counts."""
    db.execute(index_views.delete().where(~_IS_LIVING, ~_IS_CONNECTED))
    others = select(_ROW.version).where(_ROW.name == _PLACE, _IS_CONNECTED)
    place: str = db.scalar(others.order_by(_ROW.version).limit(1)) or offered
    note(db, View(replica, _PLACE, place), "in_use")
    return place
