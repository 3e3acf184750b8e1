"""Each conversation's words, by its position. The one part of the inbox that is SQLite's own."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, column, select, table

from deskhand.inbox.words import is_prefix

_INDEX = table("inbox_words", column("rowid"), column("words"))
_POSITION = _INDEX.c.rowid


def take_words(db: Connection, positions: Collection[int]) -> dict[int, list[str]]:
    """Removes them from the index."""
    wanted = _POSITION.in_(positions)
    taken = {
        position: words.split() for position, words in db.execute(select(_INDEX).where(wanted))
    }
    db.execute(_INDEX.delete().where(wanted))
    return taken


def put_words(db: Connection, words: Mapping[int, Collection[str]]) -> None:
    db.execute(_INDEX.insert(), [{"rowid": p, "words": " ".join(w)} for p, w in words.items()])


def positions_with(db: Connection, words: Sequence[str], before: int, most: int) -> list[int]:
    """Highest first. FTS5 reads in that order and stops, however many others match."""
    terms = " ".join(f'"{word}"*' if is_prefix(word) else f'"{word}"' for word in words)
    found = select(_POSITION).where(column(_INDEX.name).op("MATCH")(terms), before > _POSITION)
    return list(db.scalars(found.order_by(_POSITION.desc()).limit(most)))
