"""Values that are fixed when a database is first used."""

from sqlalchemy import Column, Connection, String, Table, select

from deskhand.kit.database import metadata

constants = Table(
    "constants",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)


def stored_value(db: Connection, name: str) -> str | None:
    return db.scalars(select(constants.c.value).filter_by(name=name)).first()


def first_value(db: Connection, name: str, offered: str) -> str:
    """The stored value, which is `offered` if there was none."""
    stored = stored_value(db, name)
    if stored is None:
        db.execute(constants.insert().values(name=name, value=offered))
    return offered if stored is None else stored
