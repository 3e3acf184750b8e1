import re

import pytest

from deskhand.app.site import demo_site
from deskhand.identity import codes, visitors
from tests.support.clocks import later
from tests.support.deskhand import Shopper, serving
from tests.support.mail import mail_server
from tests.support.shops import write_shop

ORDERS = """order_id,email,status,item,quantity,total
1001,ana@example.com,processing,Linen Apron,1,30
1002,ana@example.com,delivered,Whisk,2,16
2001,bo@example.com,processing,Kettle,1,72
"""
CANCEL = "cancel order 1001, my email is ana@example.com"


@pytest.fixture
async def inbox():
    async with mail_server() as inbox:
        yield inbox


@pytest.fixture
async def host(inbox, tmp_path):
    async with serving(write_shop(tmp_path, orders=ORDERS), **inbox.settings) as host:
        yield host


def another(code):
    return f"{(int(code) + 1) % 10**6:06}"


def holds_code(text, inbox):
    """Six digits also turn up by chance, inside ids and times."""
    return bool(re.search(rf"(?<![\da-f.]){inbox.code}(?![\da-f])", text))


def offered(events):
    return [(card["kind"], card["orderId"]) for card in events.activities("action")]


async def approve(shopper, offer):
    return (await shopper.approve(offer.action)).action["status"]


async def test_a_guest_proves_an_order_step_by_step_and_the_request_goes_on(host, inbox):
    guest = await host.visitor()
    assert "What's its number" in (await guest.ask("I want to cancel my order")).text
    assert "Which email" in (await guest.ask("1001")).text
    sent = await guest.ask("Ana@Example.com")
    assert ("emailed a six-digit code" in sent.text, offered(sent)) == (True, [])
    [(recipients, message)] = inbox.messages
    assert ([r.lower() for r in recipients], message["From"]) == (
        ["ana@example.com"],
        "Acme <help@shop.example>",
    )
    proved = await guest.ask(f"it's {inbox.code[:3]} {inbox.code[3:]}")
    assert offered(proved) == [("cancel", "1001")]
    assert proved.of("RUN_STARTED")[0]["input"]["messages"][0]["content"] == "it's [CODE]"
    assert await approve(guest, proved) == "requested"
    assert "2 × Whisk" in (await guest.ask("what was in order 1002?")).text
    assert "Kettle" not in (await guest.ask("what was in order 2001?")).raw


async def test_the_order_history_takes_a_code(host, inbox):
    guest = await host.visitor()
    assert "What's its number" in (await guest.ask("how much have I spent?")).text
    assert "Which email" in (await guest.ask("1001")).text
    assert "$" not in (await guest.ask("ana@example.com")).text
    assert "You spent $46.00" in (await guest.ask(inbox.code)).text


async def test_what_is_in_an_order_takes_a_code_too(host, inbox):
    guest = await host.visitor()
    assert "Apron" not in (await guest.ask("what is in order 1001? ana@example.com")).raw
    assert "1 × Linen Apron" in (await guest.ask(inbox.code)).text


async def test_a_status_takes_no_code(host, inbox):
    events = await (await host.visitor()).ask("where is order 1001? ana@example.com")
    assert ("is processing" in events.text, inbox.messages) == (True, [])


async def test_a_wrong_email_and_a_missing_order_look_alike_and_send_nothing(host, inbox):
    texts = {
        (await (await host.visitor()).ask(f"cancel order {number}, email bo@example.com")).text
        for number in (1001, 9999)
    }
    assert (len(texts), inbox.messages) == (1, [])


async def test_three_wrong_tries_spend_a_code_and_a_new_one_works(host, inbox):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    first = inbox.code
    replies = [(await guest.ask(code)).text for code in [another(first)] * 3 + [first]]
    assert ["isn't right" in reply for reply in replies] == [True, True, False, False]
    assert "can't be used" in replies[-1]
    await guest.ask("please resend it")
    assert offered(await guest.ask(inbox.code)) == [("cancel", "1001")]


@pytest.mark.parametrize(
    "wording",
    ["#{}", "code-{}", "Thanks, I have just found it in my spam folder, and what you sent is {}"],
)
async def test_a_code_is_taken_and_hidden_however_it_is_put(host, inbox, wording):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    proved, again = [await guest.ask(wording.format(inbox.code)) for _ in range(2)]
    assert offered(proved) == [("cancel", "1001")]
    assert not holds_code(proved.raw + again.raw, inbox)


async def test_other_talk_costs_no_try_and_the_request_can_change(host, inbox):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    for message in (
        "do you have any lamps in the 100-200 range?",
        "call me on 303 555 0142",
        "where is order 123456?",
        "my amex is 3782 822463 10005",
        "actually, change the address to 14 Rose Lane, Leeds LS1 4AB",
    ):
        assert "[CODE]" not in (await guest.ask(message)).raw
    assert offered(await guest.ask(" ".join(inbox.code))) == [("change_address", "1001")]
    assert len(inbox.messages) == 1


async def test_many_guesses_in_one_message_are_one_try(host, inbox):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    assert "isn't right" in (await guest.ask(f"{another(inbox.code)} or {inbox.code}")).text


async def test_a_lookalike_address_gets_no_code(inbox, tmp_path):
    site = write_shop(tmp_path, orders=ORDERS.replace("ana@example.com", "ana@straße.example"))
    async with serving(site, **inbox.settings) as host:
        events = await (await host.visitor()).ask("cancel order 1001, ana@strasse.example")
    assert ("couldn't find" in events.text, inbox.messages) == (True, [])


async def test_a_code_works_once_and_only_for_the_visitor_who_asked(host, inbox):
    guest, stranger = await host.visitor(), await host.visitor()
    second_chat = Shopper(host.http, guest.headers["Authorization"].split()[1])
    for shopper in (stranger, second_chat, guest):
        await shopper.ask(CANCEL)
    assert "isn't right" in (await stranger.ask(inbox.code)).text
    assert offered(await guest.ask(inbox.code))
    assert "can't be used" in (await second_chat.ask(inbox.code)).text


async def test_a_code_and_what_it_proves_both_run_out(host, inbox, monkeypatch):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    later(monkeypatch, codes, 11 * 60)
    assert "can't be used" in (await guest.ask(inbox.code)).text
    await guest.ask("send me another")
    offer = await guest.ask(inbox.code)
    later(monkeypatch, visitors, 61 * 60)
    assert await approve(guest, offer) == "refused"


async def test_fresh_visitors_and_a_restart_earn_no_more_codes(inbox, tmp_path):
    site, replies = write_shop(tmp_path, orders=ORDERS), []
    for _ in range(2):
        async with serving(site, **inbox.settings) as host:
            replies += [(await (await host.visitor()).ask(CANCEL)).text for _ in range(2)]
    assert (len(inbox.messages), "Too many codes" in replies[-1]) == (3, True)


async def test_a_failed_send_is_not_called_sent_and_spoils_no_earlier_code(host, inbox):
    guest = await host.visitor()
    await guest.ask(CANCEL)
    inbox.refusal = "451 Try later"
    for _ in range(3):
        assert "couldn't send the code" in (await guest.ask("I didn't get any code")).text
    assert offered(await guest.ask(inbox.code))


@pytest.mark.sqlite
async def test_a_model_neither_words_the_exchange_nor_sees_the_code(inbox, llm, tmp_path):
    settings = inbox.settings | llm.settings
    async with serving(write_shop(tmp_path, orders=ORDERS), **settings) as host:
        guest = await host.visitor()
        await guest.ask("cancel order 1001")
        assert "emailed" in (await guest.ask("ana@example.com")).text
        assert llm.requests == []
        assert offered(await guest.ask(inbox.code)) == [("cancel", "1001")]
        llm.queue({"text": "Hello!"})
        await guest.ask("hello")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob(".deskhand/deskhand.db*"))
    assert b"[CODE]" in stored
    assert not holds_code(str(llm.requests) + stored.decode("latin-1"), inbox)


async def test_it_works_in_portuguese(inbox, tmp_path):
    site = write_shop(tmp_path, 'language = "pt-BR"', orders=ORDERS)
    async with serving(site, **inbox.settings) as host:
        guest = await host.visitor()
        await guest.ask("quero cancelar o pedido 1001")
        assert "código de seis dígitos" in (await guest.ask("ana@example.com")).text
        assert offered(await guest.ask(f"o código é {inbox.code}")) == [("cancel", "1001")]


async def test_a_demo_sends_no_email(inbox, tmp_path):
    async with serving(demo_site("outdoorgear", tmp_path), **inbox.settings) as host:
        events = await (await host.visitor()).ask("cancel ORD-1002, john@example.com")
    assert ("sign in" in events.text, inbox.messages) == (True, [])
