"""All that is kept of a person, as one JSON document."""

from datetime import UTC, datetime
from typing import Any

import orjson
from sqlalchemy import Connection, Row, Table, select

from deskhand.audit.trail import record
from deskhand.conversations.entries import entries_after
from deskhand.conversations.threads import thread_for_staff
from deskhand.conversations.transcript import Json, Transcript
from deskhand.identity.codes import email_codes
from deskhand.identity.visitors import customers
from deskhand.kit.database import Database
from deskhand.privacy.copies import tests_of
from deskhand.privacy.erasure import tally
from deskhand.privacy.finding import Conversation, Found
from deskhand.privacy.places import EXPORTED

# SQLAlchemy's names are of a subclass of str.
_READABLE = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
_HOLDING_JSON = ("body", "memory")
_TIMES = ("_at", "_until")


async def export(database: Database, found: Found) -> bytes:
    """A conversation at a time, so that a long history holds up no shopper."""
    conversations = found.findings.conversations
    document = await database.run(_identity, found)
    document["conversations"] = [await database.run(_conversation, c) for c in conversations]
    chosen = next((each.id for each in conversations if each.tie == "chosen"), None)
    await database.run(record, "export_person", tally(found.findings), chosen)
    return orjson.dumps(document, option=_READABLE)


def _identity(db: Connection, found: Found) -> Json:
    person = found.person
    known = db.execute(select(customers).where(customers.c.id.in_(person.ids)))
    codes = db.execute(select(email_codes).where(email_codes.c.email.in_(person.emails)))
    proved = {each.id for each in found.findings.conversations if each.is_proved}
    tests = tests_of(db, person, proved).values()
    return {
        "exported_at": datetime.now(UTC),
        "emails": found.findings.emails,
        "customers": list(map(_readable, known)),
        "browsers": list(map(_readable, person.own_visitors)),
        "emailed_codes": list(map(_readable, codes)),
        "saved_tests": [case.model_dump(mode="json", exclude_defaults=True) for case in tests],
        "orders": found.orders,
    }


def _conversation(db: Connection, conversation: Conversation) -> Json:
    """One that may be someone else's is only listed."""
    listed = conversation.model_dump(include={"id", "updated_at", "tie"}, by_alias=False)
    if not conversation.is_proved:
        return listed
    transcript = Transcript(entries_after(db, conversation.id, 0, "shopper"))
    said = (m for m in transcript.messages if m["role"] in ("user", "assistant"))
    return listed | {
        "title": conversation.title,
        "messages": [
            {"from": message.get("name", message["role"]), "text": message["content"]}
            for message in said
            if message.get("content")
        ],
        "placeholders": thread_for_staff(db, conversation.id).placeholders,
        "records": {table.name: _rows(db, table, conversation.id) for table in EXPORTED},
    }


def _rows(db: Connection, table: Table, thread_id: str) -> list[Json]:
    rows = db.execute(select(table).filter_by(thread_id=thread_id).order_by(*table.primary_key))
    return list(map(_readable, rows))


def _readable(row: Row[Any]) -> Json:
    values = row._asdict().items()
    return {name: _value(name, value) for name, value in values if not name.endswith("_hash")}


def _value(name: str, value: Any) -> object:
    if value and name in _HOLDING_JSON:
        return orjson.loads(value)
    is_time = value and (name == "at" or name.endswith(_TIMES))
    return datetime.fromtimestamp(value, UTC) if is_time else value
