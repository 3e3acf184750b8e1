"""Fills PostgreSQL's tables from an SQLite database's, whichever tables those are."""

from collections.abc import Collection
from typing import Any, cast

import psycopg
from psycopg.sql import SQL, Identifier
from sqlalchemy import Connection, MetaData, Table, column, func, inspect, select, table

from deskhand.kit.errors import SetupError, cause_of
from deskhand.kit.schema import VERSION_TABLE


def table_names(db: Connection) -> set[str]:
    return set(inspect(db).get_table_names()) - {VERSION_TABLE}


def count_rows(db: Connection, name: str) -> int:
    return db.execute(select(func.count()).select_from(table(name))).scalar_one()


def copy_tables(source: Connection, target: Connection, names: Collection[str]) -> None:
    if unknown := set(names) - table_names(target):
        raise SetupError(f"These tables are not Deskhand's: {', '.join(sorted(unknown))}.")
    reflected = MetaData()
    reflected.reflect(target, only=list(names))
    for each in reflected.sorted_tables:
        _copy_rows(source, target, each)
        _advance_sequence(target, each)


def _copy_rows(source: Connection, target: Connection, into: Table) -> None:
    """One at a time and as stored, so that memory stays flat and no value is reinterpreted."""
    names = into.columns.keys()
    listed = SQL(", ").join(map(Identifier, names))
    statement = SQL("COPY {} ({}) FROM STDIN").format(Identifier(into.name), listed)
    driver = cast(psycopg.Connection[Any], target.connection.dbapi_connection)
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in source.execute(select(table(into.name, *map(column, names)))):
                copy.write_row(row)
    except psycopg.Error as error:
        raise SetupError(f"The table {into.name} could not be copied: {cause_of(error)}.") from None


def _advance_sequence(db: Connection, of: Table) -> None:
    if (key := of.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(of.name, key.name)
        db.execute(select(func.setval(sequence, func.max(key))))
