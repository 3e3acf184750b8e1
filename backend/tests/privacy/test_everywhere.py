"""One person uses every feature, and is then looked for in every table and file."""

import json
from uuid import uuid4

from sqlalchemy import inspect

from deskhand.evals.saved.tables import suite_results, suite_runs
from deskhand.gaps import collector
from deskhand.kit.database import metadata
from deskhand.privacy.places import DERIVED, ERASED_BY_HAND, EXPORTED, IMPERSONAL
from tests.support.credentials import identity_token, new_key, proof_of
from tests.support.deskhand import serving
from tests.support.handoffs import do, say, waiting
from tests.support.knowledge import read
from tests.support.mail import mail_server
from tests.support.order_shop import ORDERS, order_site, sign_in
from tests.support.oversight import rate
from tests.support.personal import erase, files_with, found, tables_with, trail
from tests.support.polling import eventually
from tests.support.replies import ORIGIN, closed_now, code_for, confirm, leave
from tests.support.shops import SECRET
from tests.support.staff import first_admin

EMAIL = "zqana@example.com"
PHONE = "+14155550187"
# Her id, email, name and thread ids have the first, and all that is written to or by her the next.
MARKERS = "zqana", "zqword", PHONE[2:], "quokka"
BY_THREAD = {table.name for table in (*EXPORTED, *DERIVED)}


def test_every_table_is_classified(database):
    """List a new one in privacy/places.py, and erase whatever it holds of a shopper."""
    tables = database.run_now(lambda db: inspect(db).get_table_names())
    listed = [*BY_THREAD, *ERASED_BY_HAND, *IMPERSONAL]
    assert sorted(listed) == sorted(t for t in tables if not t.startswith("inbox_words_"))
    columns = {c.name for name in IMPERSONAL & {*metadata.tables} for c in metadata.tables[name].c}
    assert not columns & {"thread_id", "visitor_id", "customer_id"}


def her(shopper):
    shopper.thread = f"zqana-{uuid4()}"
    return shopper


async def as_a_customer(host, admin):
    ana = her(await host.visitor(identity_token(id="zqana", email=EMAIL.upper(), name="Zqana Lee")))
    rated = await ana.ask(f"What is your return policy? My number is {PHONE}, zqword", "zqana-run")
    await rate(ana, rated, False, "zqword")
    await ana.ask("Do you offer quokka engraving?")
    approved = await ana.approve((await ana.ask("Cancel order 1001")).action)
    assert approved.action["status"] == "requested"
    await waiting(host, ana)
    await leave(ana, EMAIL)
    await do(admin, ana, "note", text="A note on zqword")
    return ana


async def as_guests(host, inbox):
    typed, proved = her(await host.visitor()), her(await host.visitor())
    await typed.ask(f"Where is order 1002? I'm {EMAIL.title()}")
    await leave(await waiting(host, proved), EMAIL)
    inbox.refusal = None
    await leave(proved, EMAIL)
    (await confirm(proved, code_for(inbox, EMAIL))).raise_for_status()
    inbox.refusal = "451 Later"
    return typed, proved


async def through_another_agent(host):
    """Not by the official client, which would follow the card to the made-up public address."""
    headers = {"Authorization": f"Bearer {await new_key(host)}", "A2A-Version": "1.0"}
    headers["X-Deskhand-Identity"] = proof_of("zqana")
    message = {"messageId": "m", "contextId": "zqana-context", "role": "ROLE_USER"}
    params = {"message": message | {"parts": [{"text": "Do you sell lamps? zqword"}]}}
    call = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params}
    assert "result" in (await host.http.post("/a2a", json=call, headers=headers)).json()


async def keep_as_a_test(admin, database, shopper):
    case = (await read(admin, f"/threads/{shopper.thread}/test"))["case"] | {"name": "zqword"}
    saved = await admin.post("/tests", {"case": case, "threadId": shopper.thread})
    key = saved.raise_for_status().json()["id"]
    # Stored directly, since a real run takes a process of its own.
    run = {"id": 1, "state": "done", "is_whole": True, "is_stopping": False, "total": 1}
    run |= {"started_by": "Ada", "started_at": 0, "alive_at": 0}
    result = {"run_id": 1, "passed": True, "earlier_answers": [], "name": "zqword", "body": EMAIL}
    results = [result | {"test_id": saved or "file", "saved_id": saved} for saved in (key, None)]
    await database.run(lambda db: db.execute(suite_runs.insert(), run))
    await database.run(lambda db: db.execute(suite_results.insert(), results))


async def teach_her_question(admin):
    gaps = (await read(admin, "/gaps"))["page"]["items"]
    [gap] = [gap for gap in gaps if "quokka" in gap["title"]]
    seen = await read(admin, f"/gaps/{gap['id']}")
    body = {"article": "r", "seenUntil": seen["seenUntil"]}
    (await admin.post(f"/gaps/{gap['id']}/answer", body)).raise_for_status()


async def test_nothing_of_her_is_left_and_nothing_of_others_is_lost(
    tmp_path, database_url, monkeypatch
):
    monkeypatch.setattr(collector, "_SECONDS_THAT_STAFF_WAIT", 60)
    top, orders = f"{closed_now()}[handoff]\nunseen_minutes = 0", ORDERS.replace("ana@", "zqana@")
    site = order_site(tmp_path / "shop", top=top, orders=orders)
    settings = {"identity_secret": SECRET, "public_url": ORIGIN, "database_url": database_url}
    async with mail_server() as inbox, serving(site, **settings, **inbox.settings) as host:
        admin, database, inbox.refusal = (
            await first_admin(host),
            host.deskhand.database,
            "451 Later",
        )
        ana = await as_a_customer(host, admin)
        typed, proved = await as_guests(host, inbox)
        # Only now that mail is refused for good, so that the reply stays in the outbox.
        await say(admin, ana, "A reply about zqword")
        await through_another_agent(host)
        bo = await sign_in(host, "bo")
        await bo.ask(f"Is the Desk Lamp in stock? It is a present for {EMAIL}")
        await say(admin, bo, f"We will tell {EMAIL} about the parcel")
        await teach_her_question(admin)
        await keep_as_a_test(admin, database, typed)
        await read(admin, "/inbox")
        totals = await read(admin, "/insights")
        await eventually(lambda: tables_with(database, *MARKERS), lambda t: "thread_links" in t)

        holding = await tables_with(database, *MARKERS)
        assert holding >= BY_THREAD - {"thread_changes"} | ERASED_BY_HAND.keys() - {"action_claims"}
        assert not holding & IMPERSONAL

        findings = await found(admin, customerId="zqana")
        assert findings == await found(admin, email=f" {EMAIL.upper()} ")
        ties = {each["id"]: each["tie"] for each in findings["conversations"]}
        assert [ties.pop(s.thread) for s in (ana, typed, proved)] == [
            "signed_in",
            "typed",
            "proved",
        ]
        assert [*ties.values()] == ["signed_in"]
        assert (findings["mentions"], findings["orderFiles"]) == (
            [bo.thread],
            {"orders/orders.csv": 4},
        )

        exported = (await admin.post("/people/export", {"email": EMAIL})).raise_for_status().text
        for told in (PHONE[2:], "Zqana Lee", "A reply about", "A note on", "Wool Socks", "quokka"):
            assert told in exported
        assert not any(word in exported for word in ("_hash", "#conversation=", "bo@", "present"))
        assert len(json.loads(exported)["conversations"]) == 4

        assert (await erase(admin, email=EMAIL)).status_code == 409
        assert await tables_with(database, *MARKERS) == holding
        erased = (await erase(admin, email=EMAIL, drop_open=True)).raise_for_status().json()

        assert erased["remains"] == ("postgres" if database.is_postgres else None)
        assert await tables_with(database, *MARKERS) == set()
        assert files_with(database, site.data, *MARKERS) == set()
        assert (await ana.get("/api/threads")).status_code == 401
        assert (await typed.post("/api/agent", typed.body("Hello"))).status_code == 404
        after = await read(admin, "/insights")
        assert (after["turns"], after["thumbsDown"]) == (totals["turns"], 1)
        [left] = (await read(admin, "/inbox", q="present"))["conversations"]
        assert left["id"] == bo.thread
        assert (await found(admin, email="bo@example.com"))["orderFiles"] == {
            "orders/orders.csv": 1
        }
        assert (await trail(admin))[-1]["about"] == "conversations: 4, orders: 4"
