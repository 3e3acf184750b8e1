"""The rows that conversations leave."""

from collections.abc import Iterator, Sequence
from itertools import islice

import orjson
from sqlalchemy import Connection

from benchmarks.seeding.chats import Chat
from benchmarks.seeding.facts import write_facts
from deskhand.conversations.entries import Entry, insert_entries
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.tables import runs, threads
from deskhand.handoff.records import Handoff, handoffs
from deskhand.identity.staff import Member, add_member, list_members
from deskhand.identity.visitors import Visitor, customers
from deskhand.kit.database import Database

_EVENTS_A_RUN = 6
_AT_ONCE = 1000


def write_chats(database: Database, chats: Iterator[Chat]) -> None:
    """With the team that took part in them."""
    database.run_now(add_member, "a", "a@shop.example", "admin")
    database.run_now(add_member, "b", "b@shop.example", "agent")
    while batch := list(islice(chats, _AT_ONCE)):
        for write in (write_threads, _handoffs, write_facts):
            database.run_now(write, batch)


def write_threads(db: Connection, chats: Sequence[Chat]) -> None:
    rows = [
        {"id": c.id, "owner": Visitor(c.id, c.customer).owner_key, "title": c.turns[0][0]}
        | {"updated_at": c.at, "placeholders": {}}
        for c in chats
    ]
    db.execute(threads.insert(), rows)
    if known := [chat.customer.model_dump() for chat in chats if chat.customer]:
        db.execute(customers.insert(), known)
    _runs(db, chats)


def _runs(db: Connection, chats: Sequence[Chat]) -> None:
    rows = [
        {"thread_id": chat.id, "id": f"r{turn}"}
        | {"first_event": turn * _EVENTS_A_RUN + 1, "last_event": (turn + 1) * _EVENTS_A_RUN}
        | {"memory": TurnMemory(question=question, answer=answer).model_dump_json()}
        for chat in chats
        for turn, (question, answer) in enumerate(chat.turns)
    ]
    db.execute(runs.insert(), rows)
    entries = [
        Entry(chat.id, number, str(event["type"]), "shopper", orjson.dumps(event).decode())
        for chat in chats
        for number, event in enumerate(_events(chat), 1)
    ]
    insert_entries(db, entries)


def _events(chat: Chat) -> Iterator[dict[str, object]]:
    for turn, (question, answer) in enumerate(chat.turns):
        run, message = {"threadId": chat.id, "runId": f"r{turn}"}, {"messageId": f"a{turn}"}
        asked = run | {"messages": [{"id": f"q{turn}", "role": "user", "content": question}]}
        yield {"type": "RUN_STARTED", "timestamp": int(1000 * chat.at), **run, "input": asked}
        yield {"type": "TEXT_MESSAGE_START", **message, "role": "assistant"}
        yield {"type": "TEXT_MESSAGE_CONTENT", **message, "delta": answer}
        yield {"type": "TEXT_MESSAGE_CONTENT", **message, "delta": f" {chat.order}"}
        yield {"type": "TEXT_MESSAGE_END", **message}
        yield {"type": "RUN_FINISHED", **run, "outcome": {"type": "success"}}


def _handoffs(db: Connection, chats: Sequence[Chat]) -> None:
    team = list_members(db)
    db.execute(handoffs.insert(), [vars(_handoff(chat, team)) for chat in chats if chat.state])


def _handoff(chat: Chat, team: Sequence[Member]) -> Handoff:
    handoff = Handoff(chat.id, "asked", chat.turns[0][0], None, None, 0, [], requested_at=chat.at)
    handoff.state = chat.state or "waiting"
    if chat.state != "waiting":
        member = team[0 if chat.is_mine else 1]
        handoff.assignee_id, handoff.assignee_name = member.id, member.name
    if chat.state == "resolved":
        handoff.ended_at = chat.at + 600
    return handoff
