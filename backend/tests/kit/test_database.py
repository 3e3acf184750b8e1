"""SQLite's one connection, which every transaction uses in turn."""

from contextlib import closing

import pytest
from sqlalchemy.exc import IntegrityError

from deskhand.kit.database import Database
from deskhand.kit.database_urls import sqlite_url


def test_work_whose_commit_failed_does_not_reach_the_next_transaction(tmp_path):
    def run(sql):
        database.run_now(lambda db: db.exec_driver_sql(sql).close())

    with closing(Database(sqlite_url(tmp_path / "test.db"))) as database:
        run("CREATE TABLE owners (id INTEGER PRIMARY KEY)")
        run("CREATE TABLE pets (owner REFERENCES owners DEFERRABLE INITIALLY DEFERRED)")
        with pytest.raises(IntegrityError):
            run("INSERT INTO pets VALUES (1)")
        run("INSERT INTO owners VALUES (1)")
        assert database.run_now(lambda db: db.exec_driver_sql("SELECT * FROM pets").all()) == []
