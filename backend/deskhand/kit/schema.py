"""The revision of a database's tables. Alembic is loaded only when that has to change."""

from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from deskhand.kit.errors import SetupError

VERSION_TABLE = "alembic_version"
_MIGRATIONS = Path(__file__).parent / "migrations"


def newest_revision() -> str:
    """Going by the migrations' names, in which `v3_turn_facts.py` is revision 3."""
    names = (path.name for path in _MIGRATIONS.glob("versions/v*_*.py"))
    return str(max(int(name[1:].partition("_")[0]) for name in names))


def revision_of(db: Connection) -> str | None:
    if not inspect(db).has_table(VERSION_TABLE):
        return None
    return db.scalar(select(column("version_num")).select_from(table(VERSION_TABLE)))


def is_outdated(db: Connection) -> bool:
    return revision_of(db) in {str(earlier) for earlier in range(int(newest_revision()))}


def upgrade(db: Connection, revision: str) -> None:
    if revision_of(db) == newest_revision():
        return
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise SetupError("A newer Deskhand wrote this database. Upgrade to open it.") from error
