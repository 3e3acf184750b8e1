import sqlite3
from contextlib import closing

from tests.support.handoffs import do, notice_where, owners, say, seen_by, waiting
from tests.support.mail import mail_server
from tests.support.process import served
from tests.support.shops import write_shop
from tests.support.staff import first_admin
from tests.support.webhooks import SECRET, webhook_receiver


def let_an_hour_pass(folder):
    [file] = (folder / ".deskhand").glob("*.db")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE handoffs SET late_at = late_at - 3600")
        db.execute("UPDATE outbox SET due_at = due_at - 3600")


async def test_owners_timers_and_undelivered_alerts_outlast_a_kill(tmp_path):
    write_shop(tmp_path, "[handoff]\nwait_minutes = 30")
    async with mail_server() as inbox, webhook_receiver() as receiver:
        settings = {
            "DESKHAND_SMTP_URL": str(inbox.settings["smtp_url"]),
            "DESKHAND_MAIL_FROM": "help@shop.example",
            "DESKHAND_PUBLIC_URL": "https://help.shop.example",
            "DESKHAND_WEBHOOK_URL": receiver.url,
            "DESKHAND_WEBHOOK_SECRET": SECRET,
        }
        inbox.refusal, receiver.status = "451 Try later", 503
        async with served(tmp_path, **settings) as host:
            ada = await first_admin(host)
            queued, served_one = await waiting(host), await waiting(host)
            await say(ada, served_one, "One moment.")
            cursor = (await seen_by(ada, served_one)).ids[-1]
            await served_one.ask("Written while the laptop slept")
            _, refused_id, _ = await receiver.next()
        let_an_hour_pass(tmp_path)
        inbox.refusal, receiver.status = None, 204
        while not receiver.calls.empty():
            await receiver.next()

        async with served(tmp_path, **settings) as host:
            queued.http = served_one.http = ada._http = host.http
            # Two requests and a reminder of the unanswered message, in any order.
            assert refused_id in [(await receiver.next())[1] for _ in range(3)]
            await inbox.until(lambda: len(inbox.to("ada@shop.example")) == 3)
            assert "longer than usual" in (await notice_where(queued, offersEmail=True))["text"]
            assert owners(await queued.ask("hello")) == ["waiting"]
            assert "the laptop slept" in (await seen_by(ada, served_one, after=cursor)).raw
            assert owners(await served_one.ask("hello")) == ["staff"]
            await do(ada, served_one, "resolve")
