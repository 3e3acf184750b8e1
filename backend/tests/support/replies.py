"""A shopper's side of replies by email."""

import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from tests.support.handoffs import say, waiting

ORIGIN = "https://help.shop.example"


def closed_now():
    day = (datetime.now(UTC) + timedelta(days=3)).strftime("%a")
    return f'[hours]\ntimezone = "UTC"\nopen = ["{day} 09:00-18:00"]\n'


async def leave(shopper, email):
    path = f"/api/threads/{shopper.thread}/email"
    return await shopper.http.put(path, json={"email": email}, headers=shopper.headers)


def code_for(inbox, email):
    return re.search(r"\d{6}", inbox.to(email)[-1].get_content())[0]


async def confirm(shopper, code):
    return await shopper.post(f"/api/threads/{shopper.thread}/email/confirm", {"code": code})


async def reachable(host, inbox, shopper=None):
    shopper = await waiting(host, shopper)
    shopper.email = f"{uuid4().hex}@example.com"
    assert (await leave(shopper, shopper.email)).json() == {"confirmed": False}
    assert (await confirm(shopper, code_for(inbox, shopper.email))).status_code == 204
    return shopper


async def emailed(inbox, email, words):
    def texts():
        return [text for m in inbox.to(email) if words in (text := m.get_content())]

    return (await inbox.until(texts))[0]


async def a_round_later(host, inbox):
    """Whatever was due before has been sent once a later reply has."""
    other = await reachable(host, inbox)
    await say(host.admin, other, "A marker")
    await emailed(inbox, other.email, "A marker")


def token_in(text):
    return re.search(rf"{ORIGIN}/#conversation=(\S+)", text)[1]
