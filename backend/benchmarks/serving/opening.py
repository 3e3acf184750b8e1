"""A served installation, with the past that only these journeys read."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any

from anyio.from_thread import start_blocking_portal
from sqlalchemy import Connection

from benchmarks.seeding.chats import YEAR, chats
from benchmarks.seeding.rows import write_threads
from benchmarks.serving.caller import Caller
from benchmarks.wide.business import Size
from benchmarks.wide.installing import Engine, installed
from benchmarks.wide.server import serving
from deskhand.a2a_server import callers
from deskhand.audit.trail import trail
from deskhand.conversations.tables import threads
from deskhand.identity.api_keys import authenticate_key
from deskhand.kit.database import Database
from tests.support import mail

# The tests' support has no type annotations.
_mail: Any = mail
_DEEDS = "claim", "reply", "reply", "note", "resolve"
_CONVERSATIONS_FOR_EACH_OVER_A2A = 25


@contextmanager
def opened(size: Size, engine: Engine) -> Iterator[Caller]:
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        inbox = stack.enter_context(portal.wrap_async_context_manager(_mail.mail_server()))
        settings = inbox.settings | {"public_url": "http://127.0.0.1"}
        variables = {f"DESKHAND_{name.upper()}": str(value) for name, value in settings.items()}
        installation = stack.enter_context(installed(size, engine))
        served = stack.enter_context(serving(installation, **variables))
        database = stack.enter_context(closing(Database(installation.database_url)))
        database.run_now(_write_trail, 2 * size.conversations)
        over_a2a = size.conversations // _CONVERSATIONS_FOR_EACH_OVER_A2A
        database.run_now(_write_tasks, served.api_key, over_a2a)
        if database.is_postgres:
            database.run_now(lambda db: db.exec_driver_sql("ANALYZE audit_trail, threads"))
        served.settle()
        yield Caller(installation, served, database, inbox)


def _write_trail(db: Connection, entries: int) -> None:
    now = time.time()
    rows = [
        {"at": now - YEAR * (1 - number / entries), "deed": _DEEDS[number % len(_DEEDS)]}
        | {"actor": (name := "ab"[number % 2]), "actor_email": f"{name}@shop.example", "about": ""}
        for number in range(entries)
    ]
    db.execute(trail.insert(), rows)


def _write_tasks(db: Connection, api_key: str, contexts: int) -> None:
    """Those of the key's guests."""
    caller = callers.Caller(authenticate_key(db, api_key), None)
    past = {chat.id: chat for chat in chats(contexts)}
    write_threads(db, [replace(c, id=caller.thread_id(c.id), customer=None) for c in past.values()])
    for context in past:
        owner = caller.visitor(context).owner_key
        db.execute(threads.update().filter_by(id=caller.thread_id(context)).values(owner=owner))
