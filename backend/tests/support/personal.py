"""Looks for a person in a database, wherever they may be."""

from pathlib import Path

from sqlalchemy import inspect, select, table, text

from deskhand.kit.database_urls import file_of


def all_rows(db):
    """By reflection, so that a table added later is read too."""
    names = inspect(db).get_table_names()
    return {name: db.execute(select(text("*")).select_from(table(name))).all() for name in names}


async def tables_with(database, *markers):
    found = await database.run(all_rows)
    return {name for name, rows in found.items() if any(m in repr(rows).lower() for m in markers)}


def files_with(database, folder: Path, *markers):
    """The data folder's, and the database's own."""
    own = file_of(database.url)
    files = {*folder.rglob("*"), *(own.parent.glob(f"{own.name}*") if own else ())}
    contents = ((file, file.read_bytes().lower()) for file in files if file.is_file())
    return {(file.name, m) for file, held in contents for m in markers if m.encode() in held}


async def found(admin, **whom):
    return (await admin.post("/people/search", whom)).raise_for_status().json()


async def erase(admin, *, drop_open=False, **whom):
    return await admin.post("/people/erase", {"whom": whom, "dropOpen": drop_open})


async def trail(admin, **wanted):
    """Oldest first, of the latest page."""
    page = (await admin.get("/audit", **wanted)).raise_for_status().json()["page"]
    return page["items"][::-1]
