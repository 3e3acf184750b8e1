"""A year of the made-up business's conversations, written without running them."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from benchmarks.seeding.chats import Chat, chats
from benchmarks.seeding.rows import write_chats
from benchmarks.wide.business import Size, articles, products
from benchmarks.wide.text import Writer
from deskhand.kit.database import Database
from deskhand.quality.facts import turn_facts

_UNANSWERED = "I couldn't find that in our help pages."


def write_history(database: Database, size: Size) -> None:
    write_chats(database, _chats(size))
    database.run_now(_mark_unanswered, list(_unanswered(size)))


def _chats(size: Size) -> Iterator[Chat]:
    writer = Writer(4)
    for chat in chats(size.conversations):
        yield replace(chat, turns=[_turn(writer, size) for _ in range(writer.randint(1, 3))])


def _turn(writer: Writer, size: Size) -> tuple[str, str]:
    lot = writer.random()
    if lot < 0.08:
        return writer.unanswerable_question(), _UNANSWERED
    if lot < 0.5:
        return writer.policy_question(), writer.choice(articles(size))["content"].split("\n\n")[1]
    found = writer.choice(products(size))
    return writer.product_question(), f"The {found.name} is ${found.price}. {found.description}"


def _unanswered(size: Size) -> Iterator[tuple[str, str]]:
    for chat in _chats(size):
        turns = enumerate(chat.turns)
        yield from ((chat.id, f"r{n}") for n, (_, answer) in turns if answer == _UNANSWERED)


def _mark_unanswered(db: Connection, turns: list[tuple[str, str]]) -> None:
    marking = turn_facts.update().values(outcome="unanswered", specialist="help", intent="help")
    for thread_id, run_id in turns:
        db.execute(marking.filter_by(thread_id=thread_id, run_id=run_id))
