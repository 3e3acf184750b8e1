"""The rows behind the insights, a page at a time."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, select, tuple_

from deskhand.conversations.tables import runs, threads
from deskhand.kit.database import Database
from deskhand.kit.markdown import without_emphasis
from deskhand.kit.spreadsheet import BYTE_ORDER_MARK, Cell, as_csv
from deskhand.oversight.endings import OPEN_MINUTES
from deskhand.oversight.report import Range
from deskhand.oversight.rollups import thread_counts
from deskhand.quality.facts import turn_facts
from deskhand.quality.ratings import ratings
from deskhand.quality.reviews import reviews

_PAGE = 200
_FACT = turn_facts.c
_ENDINGS = {"silent": "left_without_a_word", "open": "still_open", "unhelpful": "not_helped"}


@dataclass(frozen=True)
class Sheet:
    """Each row begins with its time."""

    headers: str
    query: Select[*tuple[Any, ...]]
    order: Sequence[ColumnElement[Any]]
    """Unique together, with the time first."""
    cells: Callable[[Row[Any], float], list[Cell]]


async def export(
    database: Database, sheet: Sheet, chosen: Range, now: float, separator: str
) -> AsyncIterator[str]:
    yield BYTE_ORDER_MARK + as_csv([[f"time ({chosen.zone})", *sheet.headers.split()]], separator)
    last = None
    while page := await database.run(_page, sheet, chosen, last):
        last = tuple(page[-1]._mapping[column] for column in sheet.order)
        times = (datetime.fromtimestamp(r._mapping[sheet.order[0]], chosen.zone) for r in page)
        rows = [[at, *sheet.cells(row, now)] for at, row in zip(times, page, strict=True)]
        yield as_csv(rows, separator)


def _page(
    db: Connection, sheet: Sheet, chosen: Range, after: tuple[Any, ...] | None
) -> Sequence[Row[Any]]:
    (start, end), time = chosen.seconds, sheet.order[0]
    query = sheet.query.where(time >= (after[0] if after else start), time < end)
    if after:
        query = query.where(tuple_(*sheet.order) > after)
    return db.execute(query.order_by(*sheet.order).limit(_PAGE)).all()


def _conversation(row: Row[Any], now: float) -> list[Cell]:
    share = orjson.loads(row.counts)

    def keys(group: str) -> str:
        return " ".join(dict.fromkeys(key for (_, of, key), _ in share if of == group))

    is_open = row.ending == "silent" and row.last_at > now - 60 * OPEN_MINUTES
    ending = "open" if is_open else row.ending
    turns = sum(amount for (_, group, _), amount in share if group == "outcomes")
    told = keys("evidence"), keys("handoffs"), keys("topics")
    return [row.thread_id, row.title, _ENDINGS.get(ending, ending), *told, turns]


def _turn(row: Row[Any], _now: float) -> list[Cell]:
    answer = without_emphasis(orjson.loads(row.memory)["answer"]) if row.memory else ""
    confidence = None if row.confidence is None else round(100 * row.confidence)
    rating = {True: "up", False: "down", None: None}[row.is_helpful]
    tokens = (row.input_tokens, row.output_tokens) if row.input_tokens else (None, None)
    return [
        *(row.thread_id, row.question, answer, row.outcome, row.intent, confidence, row.article),
        *(row.blocked_by, row.first_word_ms, row.total_ms, row.model, int(row.model_failed)),
        *(*tokens, rating, row.comment, row.score, row.method),
    ]


def _of_turn(table: Table, run: str = "run_id") -> ColumnElement[bool]:
    return (table.c.thread_id == _FACT.thread_id) & (table.c[run] == _FACT.run_id)


CONVERSATIONS = Sheet(
    "conversation first_message ending evidence handoff_reasons topics turns",
    select(thread_counts, threads.c.title).join(threads, threads.c.id == thread_counts.c.thread_id),
    [thread_counts.c.began_at, thread_counts.c.thread_id],
    _conversation,
)
TURNS = Sheet(
    "conversation question answer outcome topic confidence_percent article blocked_by "
    "first_word_ms whole_ms model model_failed input_tokens output_tokens rating comment "
    "review_score reviewed_by",
    select(turn_facts, runs.c.memory, ratings.c.is_helpful, ratings.c.comment)
    .add_columns(reviews.c.score, reviews.c.method)
    .join_from(turn_facts, runs, _of_turn(runs, "id"))
    .outerjoin(ratings, _of_turn(ratings))
    .outerjoin(reviews, _of_turn(reviews)),
    [_FACT.started_at, _FACT.thread_id, _FACT.run_id],
    _turn,
)
