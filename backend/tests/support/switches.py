"""`pytest --postgres` and `pytest --twice`. Neither reaches a process that a test starts."""

from contextlib import suppress

from deskhand.kit import database
from deskhand.kit.database_urls import file_of, parse_database_url


class StandIns:
    """Whoever opens an SQLite file gets a PostgreSQL database, the same one each time."""

    def __init__(self, postgres, patch):
        self._postgres, self._urls, open_database = postgres, {}, database.Database.__init__

        def open_stand_in(opened, url, *more, **options):
            url = parse_database_url(url) if isinstance(url, str) else url
            open_database(opened, self._in_place_of(url), *more, **options)

        patch.setattr(database.Database, "__init__", open_stand_in)

    def drop_under(self, folder):
        for file in [file for file in self._urls if file.is_relative_to(folder)]:
            self._postgres.drop(self._urls.pop(file))

    def _in_place_of(self, url):
        if (file := file_of(url)) is None:
            return url
        if file not in self._urls or not file.exists():
            file.touch()
            self._urls[file] = self._postgres.new_database()
        return parse_database_url(self._urls[file])


class _CollisionError(Exception):
    pass


class _Twice:
    """As if each transaction had collided with another replica's, just before its commit."""

    def __init__(self, transactions):
        self._transactions = transactions

    def __getattr__(self, name):
        return getattr(self._transactions, name)

    def run(self, work):
        def collide(db):
            work(db)
            raise _CollisionError

        with suppress(_CollisionError):
            self._transactions.run(collide)
        return self._transactions.run(work)


def run_all_work_twice(patch):
    transactions = database._transactions
    patch.setattr(database, "_transactions", lambda engine: _Twice(transactions(engine)))
