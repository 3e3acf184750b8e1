"""Values that are fixed when a database is first used."""

from sqlalchemy import Column, Connection, String, Table, select

from deskhand.kit.database import metadata

constants = Table(
    "constants",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)


def first_value(db: Connection, name: str, offered: str) -> str:
    """The stored value, which is `offered` if there was none."""
    stored: str | None = db.scalar(select(constants.c.value).where(constants.c.name == name))
    if stored is None:
        db.execute(constants.insert().values(name=name, value=offered))
    return offered if stored is None else stored
