"""The table's rows: each one's journey, and how often it is made."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks.serving import admins, inbox, knowledge, programs, quality, shoppers
from benchmarks.serving.caller import Caller


class Journey(NamedTuple):
    title: str
    make: Callable[[Caller], None]
    rounds: int = 5


JOURNEYS = [
    *(
        Journey(f"Turn: {about}", partial(shoppers.take_turns, asking), 9)
        for about, asking in shoppers.TURNS.items()
    ),
    Journey("Shopper: visitors, records", shoppers.arrive),
    Journey("Shopper: history, ratings, waiting", shoppers.look_back),
    Journey("Shopper: history, ratings, waiting", shoppers.wait_for_staff),
    Journey("MCP", programs.mcp),
    Journey("A2A: send, stream, get", programs.a2a_messages, 9),
    Journey("A2A: list", programs.a2a_listing),
    Journey("Inbox: lists, counts", inbox.browse),
    Journey("Inbox: search", inbox.search),
    *(
        Journey("Inbox: read, reply, decide", make)
        for make in (inbox.read, inbox.reply, inbox.decide, inbox.save_replies)
    ),
    Journey("Reviews, alerts, saved tests", quality.review),
    Journey("Reviews, alerts, saved tests", quality.keep_tests),
    Journey("Reviews, alerts, saved tests", quality.run_a_test, 1),
    Journey("Insights", quality.insights),
    Journey("Exports of 30 days", quality.export, 3),
    Journey("Exports of 30 days", admins.export_audit, 3),
    Journey("Audit trail", admins.audit),
    Journey("Team, keys, outbox", admins.manage),
    Journey("Signing in", admins.join_and_leave, 3),
    Journey("Knowledge: browse, try", knowledge.browse),
    Journey("Gaps: read, dismiss", knowledge.read_gaps),
    # These come last, since each leaves work to go on in the background.
    Journey("Knowledge: write, answer a gap", knowledge.write, 3),
    Journey("Knowledge: write, answer a gap", knowledge.answer_a_gap, 3),
    Journey("Knowledge: upload 10 products", knowledge.upload, 3),
    Journey("A person's data", admins.privacy, 3),
]
