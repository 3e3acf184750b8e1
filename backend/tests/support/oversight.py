"""Reads what the console says of a turn, and stores turns at times of a test's choosing."""

import csv
import io
from uuid import uuid4

from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run, insert_run, latest_run
from deskhand.conversations.tables import threads
from deskhand.quality.facts import TurnFacts, insert_facts
from tests.support.polling import eventually


def turn_path(run):
    started = run.events[0]
    return f"/threads/{started['threadId']}/runs/{started['runId']}"


async def why(staff, run):
    return (await staff.get(f"{turn_path(run)}/why")).raise_for_status().json()


async def reviewed(staff, run):
    """Waits for the reviewer model, if the turn was sampled."""

    def is_settled(found):
        return not found["review"] or found["review"]["state"] != "pending"

    return (await eventually(lambda: why(staff, run), is_settled))["review"]


async def insights(staff, **days):
    return (await staff.get("/insights", **days)).raise_for_status().json()


async def exported(staff, sheet, separator=",", **days):
    response = (await staff.get(f"/insights/{sheet}.csv", **days)).raise_for_status()
    assert response.content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(response.content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=separator))


async def rate(shopper, run, helpful, comment=""):
    """None takes the rating back."""
    path = f"/api/threads/{shopper.thread}/ratings/{run.events[0]['runId']}"
    method = "DELETE" if helpful is None else "PUT"
    body = {"isHelpful": helpful, "comment": comment}
    (
        await shopper.http.request(method, path, json=body, headers=shopper.headers)
    ).raise_for_status()


def store_thread(db, thread_id, at):
    row = {"id": thread_id, "owner": "nobody", "title": "", "updated_at": at, "placeholders": {}}
    db.execute(threads.insert(), row)


def store_turn(db, at, thread_id=None, **facts):
    thread_id = thread_id or uuid4().hex
    last = latest_run(db, thread_id)
    if last is None:
        store_thread(db, thread_id, at)
    number = last.last_event + 1 if last else 1
    run = Run(thread_id, str(number), number, number)
    insert_run(db, run, TurnMemory(question=facts.get("question", "")))
    insert_facts(db, TurnFacts(thread_id, run.id, at, **facts))
    return run
