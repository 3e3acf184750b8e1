"""Bare numbers, corrections, and requests that name no kind of change."""

import pytest

from deskhand.identity import visitors
from tests.support.clocks import later
from tests.support.deskhand import serving
from tests.support.mail import mail_server
from tests.support.order_shop import details, last_of, order_shop, order_site, sign_in

SHIRT, SOCKS = "1 × Linen Shirt (M / Blue)", "3 × Wool Socks (M)"
LAMP, ONE_PAIR, LARGE = "1 × Desk Lamp", "1 × Wool Socks (M)", "1 × Linen Shirt (L / Blue)"
FLAT, OAK = "Flat 2, 14 Rose Lane, Leeds LS1 4AB", "550 Oak St, Austin TX 78701"
MOVE, BOTH = f"change my address to {FLAT}", "return the shirt and the socks"
RUA, CAMISA = "Rua das Flores, 120, ap 31, São Paulo", "1 × Camisa (M)"


@pytest.fixture(scope="module")
async def loja(tmp_path_factory):
    catalog = "product_id,name,size\n1,Camisa,M\n1,Camisa,G\n2,Meias,\n3,Caneca,\n"
    orders = (
        "pedido,email,situação,produto,tamanho,qtd\n501,ana@example.com,pago,Caneca,,1\n"
        "502,ana@example.com,entregue,Camisa,M,1\n502,,,Meias,,3\n"
    )
    folder = tmp_path_factory.mktemp("loja")
    site = order_site(folder, top='language = "pt-BR"', catalog=catalog, orders=orders)
    async with order_shop(site) as host:
        yield host


@pytest.mark.parametrize(
    ("conversation", "shown"),
    [
        ("where is order 1002? > cancel 1001", [LAMP]),
        ("cancel 1001 because I saw it for 120", [LAMP, "I saw it for 120"]),
        ("cancel order 1001 > never mind > I want to return something > the socks", [SOCKS]),
        ("cancel 1002 > I want to return something > the socks", [SOCKS]),
        (f"wrong address on 1001! should be {OAK} not 550 Elm St", [OAK]),
        (f"change the address from 120 Old Road, York to {OAK}", [OAK]),
        (f"{MOVE} > sorry it's flat 3 > {OAK}", [OAK]),
        (f"I've moved house, can you send my order to the new place? > {FLAT}", [FLAT]),
        (f"{BOTH} > no, not the socks", [SHIRT]),
        (f"{BOTH} > don't return the socks", [SHIRT]),
        (f"{BOTH} > not the socks, just the shirt", [SHIRT]),
        ("return the socks, only 1 of them", [ONE_PAIR]),
        ("return one sock from 1003", [ONE_PAIR]),
        ("return the socks > just two pairs", ["2 × Wool Socks (M)"]),
        ("exchange my socks for L, just one pair", [ONE_PAIR, "1 × Wool Socks (L)"]),
        ("I don't want order 1001 anymore", [LAMP]),
        ("I'd like a refund for the shirt in order 1003", [SHIRT]),
        ("the shirt doesn't fit, I'd like my money back", [SHIRT]),
        ("I want a refund > 1001", [LAMP]),
        ("I want a refund > the socks", [SOCKS]),
        ("shirt is too small, can I get a large?", [SHIRT, LARGE]),
        ("can I get the shirt in large instead?", [SHIRT, LARGE]),
        ("I want a replacement > the shirt > L", [SHIRT, LARGE]),
        ("I ordered the lamp by mistake, can you call it off?", [LAMP]),
    ],
)
async def test_an_offer(untouched, conversation, shown):
    card = (await last_of(untouched, conversation)).action
    assert (card["status"], details(card)) == ("pending", shown)


@pytest.mark.parametrize(
    ("conversation", "said"),
    [
        ("cancel 1002", "already shipped"),
        ("cancel 9999", "check the order number"),
        ("return the socks from 9999", "check the order number"),
        ("cancel 1002 > then return it", "order 1002 as delivered"),
        (f"{MOVE} > sorry it's flat 3", "full new address"),
        (f"{MOVE} > flat 301", "full new address"),
        (f"{MOVE} > no, it's 15 Rose Lane", "full new address"),
    ],
)
async def test_no_offer(untouched, conversation, said):
    run = await last_of(untouched, conversation)
    assert (said in run.text, run.last["outcome"]) == (True, {"type": "success"})


@pytest.mark.parametrize(
    "text",
    [
        "what is your refund policy",
        "when will I get my money back",
        "how do returns work",
        "let me talk to a human agent, I want a refund",
        "I need a refund on my shipping fee",
    ],
)
async def test_other_talk_of_refunds_is_no_request(untouched, text):
    run = await last_of(untouched, text)
    assert (run.action, "order" in run.text.casefold()) == (None, False)


@pytest.mark.parametrize(
    ("conversation", "shown"),
    [
        ("cancela o 501", ["1 × Caneca"]),
        ("não quero mais o pedido 501", ["1 × Caneca"]),
        ("quero devolver a camisa e as meias > as meias não", [CAMISA]),
        ("quero devolver as meias, só uma delas", ["1 × Meias"]),
        ("não gostei da camisa, quero meu dinheiro de volta", [CAMISA]),
        ("a camisa ficou pequena, pode mandar uma G?", [CAMISA, "1 × Camisa (G)"]),
        (f"muda o endereço pra {RUA}, CPF 529.982.247-25", [RUA]),
        (f"muda o endereço pra {RUA} > desculpa, é ap 32", None),
        ("cancela o 502", None),
        ("quando recebo meu dinheiro de volta?", None),
    ],
)
async def test_in_portuguese(loja, conversation, shown):
    cards = (await last_of(loja, conversation)).activities("action")
    assert next((details(c) for c in cards if c["status"] == "pending"), None) == shown


async def test_the_rest_can_follow_a_return(ana):
    await ana.approve((await ana.ask("return two pairs of socks")).action)
    assert details((await ana.ask("and the last pair too")).action) == [ONE_PAIR]


async def test_an_unanswered_menu_is_dropped(untouched):
    ana = await sign_in(untouched)
    texts = ("I want to modify my order", "hmm", "the blue one", "yes")
    menus = ["I can ask our staff to:" in (await ana.ask(text)).text for text in texts]
    assert menus == [True, False, False, False]


async def test_a_guest_whose_check_has_run_out_is_told_so(tmp_path, monkeypatch):
    async with mail_server() as inbox, serving(order_site(tmp_path), **inbox.settings) as host:
        guest = await host.visitor()
        await guest.ask("cancel 1001")
        await guest.ask("ana@example.com")
        card = (await guest.ask(inbox.code)).action
        later(monkeypatch, visitors, 3601)
        assert "has expired. Please ask again" in (await guest.approve(card)).action["note"]


async def test_order_numbers_of_one_or_two_digits(tmp_path):
    orders = "order_id,email,status,item\n7,ana@example.com,processing,Desk Lamp\n"
    orders += "42,ana@example.com,shipped,Wool Socks\n43,bo@example.com,processing,Desk Lamp\n"
    async with order_shop(order_site(tmp_path, orders=orders)) as host:
        assert (await last_of(host, "cancel 7")).action["orderId"] == "7"
        for conversation in ("cancel 42", "cancel 43 please", "cancel order #43"):
            assert (await last_of(host, conversation)).action is None
        assert (await last_of(host, "where is order 42?")).activities("order")[0]["id"] == "42"
        assert (await last_of(host, "can I order 2 desk lamps?")).activities("order") == []
        guest = await host.visitor()
        await guest.ask("where is my order?")
        assert (await guest.ask("42, ana@example.com")).activities("order")[0]["id"] == "42"
