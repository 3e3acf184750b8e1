import time

import pytest

from deskhand.kit import outbox as outbox_module
from deskhand.kit.errors import SetupError
from deskhand.kit.mail import Mailer
from deskhand.kit.outbox import WAITS, Outbox, try_again, undelivered
from deskhand.kit.webhooks import Endpoint
from tests.support.clocks import later
from tests.support.mail import mail_server
from tests.support.webhooks import SECRET, webhook_receiver


@pytest.mark.parametrize("status", [500, 307])
async def test_a_webhook_is_tried_ever_later_and_then_given_up_in_sight(database, status):
    async with webhook_receiver() as receiver:
        outbox, receiver.status = Outbox(database, None, Endpoint(receiver.url, SECRET)), status
        await database.run(outbox.webhook, "thing.happened", {"text": "olá"})
        for wait in WAITS:
            began = time.time()
            await outbox.deliver("webhook")
            [letter] = await database.run(undelivered)
            assert letter.due_at >= began + wait
            await database.run(try_again, letter.id)
        await outbox.deliver("webhook")
        [letter] = await database.run(undelivered)
        assert (letter.due_at, letter.error) == (
            None,
            f"The webhook answered with status {status}.",
        )

        receiver.status = 204
        await database.run(try_again, letter.id)
        await outbox.deliver("webhook")
        assert await database.run(undelivered) == []
        calls = [await receiver.next() for _ in range(len(WAITS) + 2)]
    assert {(path, key) for path, key, _ in calls} == {("/hook", letter.id)}
    assert calls[0][2]["data"] == {"text": "olá"}


async def test_an_email_outlasts_a_refusal_and_goes_once(database):
    async with mail_server() as inbox:
        outbox = Outbox(
            database, Mailer(inbox.settings["smtp_url"], "Acme", "a@shop.example"), None
        )
        await database.run(outbox.email, "bo@example.com", "Hello\r\nBcc: x@example.com", "Text")
        inbox.refusal = "451 Try later"
        await outbox.deliver("email")
        [letter] = await database.run(undelivered)
        inbox.refusal = None
        await database.run(try_again, letter.id)
        await outbox.deliver("email")
        await outbox.deliver("email")
    assert [recipients for recipients, _ in inbox.messages] == [["bo@example.com"]]


async def test_what_has_failed_for_a_month_is_dropped(database, monkeypatch):
    async with webhook_receiver() as receiver:
        outbox, receiver.status = Outbox(database, None, Endpoint(receiver.url, SECRET)), 500
        with monkeypatch.context() as patch:
            later(patch, outbox_module, -31 * 86_400)
            await database.run(outbox.webhook, "old", {})
        await database.run(outbox.webhook, "new", {})
        await outbox.deliver("webhook")
    assert [letter.subject for letter in await database.run(undelivered)] == ["new"]


@pytest.mark.parametrize("secret", [None, "whsec_c2hvcnQ=", "not base64, though long enough to be"])
def test_a_weak_secret_is_refused(secret):
    with pytest.raises(SetupError, match="DESKHAND_WEBHOOK_SECRET"):
        Endpoint("http://127.0.0.1:0/", secret)
