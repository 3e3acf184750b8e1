"""How shoppers ask for a change, with no language model."""

import random

import pytest

from tests.support.order_shop import details, last_of, order_shop, order_site, sign_in

SHIRT, SOCKS = "1 × Linen Shirt (M / Blue)", "3 × Wool Socks (M)"
ADDRESS = "12 St. Mary's Rd #204, Dovre, DE 19901"


@pytest.mark.parametrize(
    ("conversation", "kind", "shown"),
    [
        ("please cancel my order", "cancel", ["1 × Desk Lamp"]),
        ("I don't want it any more, cancel #1001", "cancel", ["1 × Desk Lamp"]),
        ("where is order 1001? > cancel it", "cancel", ["1 × Desk Lamp"]),
        ("where is order 1002? And can you cancel order 1001", "cancel", ["1 × Desk Lamp"]),
        ("don't cancel order 1002, cancel order 1001", "cancel", ["1 × Desk Lamp"]),
        ("I love the shirt but I want to return the socks", "return", [SOCKS]),
        ("cancel order 1010 > 1001", "cancel", ["1 × Desk Lamp"]),
        ("I want to modify my order > cancel", "cancel", ["1 × Desk Lamp"]),
        (f"change my address to {ADDRESS} for order 1001", "change_address", [ADDRESS]),
        (f"I put the wrong address > my new flat > {ADDRESS}", "change_address", [ADDRESS]),
        (
            "Don't cancel it, change the address: 7 Mill Lane\nDover",
            "change_address",
            ["7 Mill Lane, Dover"],
        ),
        (f"send my order to 7 Mill Lane, Dover > sorry, {ADDRESS}", "change_address", [ADDRESS]),
        ("return the socks in order 1003", "return", [SOCKS]),
        ("I'd like to return two pairs of socks", "return", ["2 × Wool Socks (M)"]),
        ("I want to return something > the first one > and the socks", "return", [SHIRT, SOCKS]),
        ("I want to send everything back except the socks", "return", [SHIRT]),
        ("return 5 socks > 1 pair of socks", "return", ["1 × Wool Socks (M)"]),
        (
            "The shirt is too small. Could you swap it for an L?",
            "exchange",
            [SHIRT, "1 × Linen Shirt (L / Blue)"],
        ),
        (
            "change my address > 5 Linen Shirt Road, Dover",
            "change_address",
            ["5 Linen Shirt Road, Dover"],
        ),
        ("swap my medium shirt for a large", "exchange", [SHIRT, "1 × Linen Shirt (L / Blue)"]),
        (
            "I need to exchange my shirt > small > L",
            "exchange",
            [SHIRT, "1 × Linen Shirt (L / Blue)"],
        ),
        (
            "exchange the shirt for a red one",
            "exchange",
            [SHIRT, "1 × Linen Shirt (L / Red)", "$5.00 more, at today's price"],
        ),
        (
            "exchange the shirt and the socks > large > large",
            "exchange",
            [SHIRT, "1 × Linen Shirt (L / Blue)", SOCKS, "3 × Wool Socks (L)"],
        ),
    ],
)
async def test_an_offer(untouched, conversation, kind, shown):
    run = await last_of(untouched, conversation)
    assert (run.action["status"], run.action["kind"], details(run.action)) == (
        "pending",
        kind,
        shown,
    )
    assert not run.verdicts


@pytest.mark.parametrize(
    ("conversation", "said"),
    [
        ("can I return things?", "within 30 days"),
        ("don't cancel my order", "won't send any request"),
        ("I do not want to return the shirt in order 1003", "won't send any request"),
        ("cancel order 1001 > never mind", "won't send any request"),
        ("was order 1001 cancelled?", "is processing"),
        ("cancel the address change on order 1001", "won't send any request"),
        ("change my address > I want a lamp for 2 desks", "Desk Lamp"),
        ("cancel order 1002", "already shipped"),
        ("cancel the socks", "already shipped"),
        ("return order 1002", "don't show order 1002 as delivered"),
        ("return order 1004", "has passed for order 1004. You can return items within 30 days."),
        ("return the lamp in order 1003", "Which items"),
        ("return 4 socks", "has only 3 × Wool Socks (M)"),
        ("exchange the shirt for a small", "can't offer that one"),
        ("exchange the shirt for a large green one", "What would you like in place"),
        ("exchange the socks for size M", "you already have"),
        ("I want to return something > how much is the Desk Lamp?", "$30.00"),
    ],
)
async def test_no_offer(untouched, conversation, said):
    run = await last_of(untouched, conversation)
    assert said in run.text
    assert (run.last["outcome"], run.verdicts) == ({"type": "success"}, [])


async def test_whoever_is_not_the_owner_learns_nothing(untouched):
    runs = [
        await last_of(untouched, conversation.replace("N", number), name)
        for name in ("bo", None)
        for number in ("1001", "1002", "9999")
        for conversation in ("cancel order N", "where is order N? ana@example.com > cancel it")
        if not (name and ">" in conversation)
    ]
    assert {run.text for run in runs} == {runs[0].text}
    assert "only change an order for the customer who placed it" in runs[0].text
    assert not any(run.action or run.activities("order") for run in runs)


async def test_a_customer_who_looked_up_anothers_order_is_not_offered_their_own(untouched):
    run = await last_of(untouched, "where is order 1001? ana@example.com > cancel it", "bo")
    assert (run.action, "only change an order" in run.text) == (None, True)


async def test_which_order_is_asked_and_a_kind_can_be_switched_off(tmp_path):
    orders = (
        "order_id,email,status,item\n"
        "A-101,ana@example.com,paid,Desk Lamp\nA-102,ana@example.com,paid,Wool Socks\n"
    )
    async with order_shop(order_site(tmp_path, 'allowed = ["cancel"]', orders=orders)) as host:
        asked = await last_of(host, "cancel my order")
        assert asked.text == "Which order do you mean?\n\n- A-102: Wool Socks\n- A-101: Desk Lamp"
        for reply in (
            "the second one",
            "the last one",
            "the fourth one > 101",
            "the lamp",
            "a-101",
            "101",
        ):
            assert (await last_of(host, f"cancel my order > {reply}")).action["orderId"] == "A-101"
        assert "can't change a delivery address" in (await last_of(host, "change my address")).text


async def test_a_request_cannot_be_taken_back_and_the_shopper_is_told_so(ana):
    await ana.approve((await ana.ask("cancel order 1001")).action)
    assert "can't take back a request" in (await ana.ask("please don't cancel my order")).text


async def test_any_mix_of_replies_ends_well_and_sends_nothing(untouched):
    pieces = (
        "cancel,return,exchange,change the address to,order 1003,1001,2001,the socks,shirt,yes,no,"
        "don't,all,except,also,the sixth one,the last one,0,007,99999999999,²,٣,L,red,because,"
        f"7 Mill Lane,[PHONE_9],302-555-0142,.,?,\n,**,<b>,{'x' * 400}"
    ).split(",")
    chance, ana = random.Random(4), await sign_in(untouched)
    for _ in range(250):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 5)))
        run = await ana.ask(text if text.strip() else "return")
        assert run.last["type"] == "RUN_FINISHED", text
        assert {card["status"] for card in run.activities("action")} <= {"pending", "dropped"}


async def test_a_corrected_address_is_a_new_request_and_the_same_one_is_not(ana):
    for address in ("7 Mill Lane, Dover", "17 Mill Lane, Dover"):
        offer = await ana.ask(f"change my address to {address}")
        assert (await ana.approve(offer.action)).action["status"] == "requested"
    assert "already have" in (await ana.ask("change my address to 17 mill lane Dover")).text


async def test_in_portuguese(tmp_path):
    catalog = (
        "product_id,name,size,color\n1,Camiseta Leve,M,Preta\n1,Camiseta Leve,G,Preta\n2,Caneca,,\n"
    )
    orders = (
        "pedido,email,situação,produto,tamanho,cor,qtd\n"
        "501,ana@example.com,pago,Caneca,,,1\n"
        "502,ana@example.com,entregue,Camiseta Leve,M,Preta,1\n502,,,Caneca,,,2\n"
    )
    site = order_site(tmp_path, top='language = "pt-BR"', catalog=catalog, orders=orders)
    address, shirt = (
        "Rua das Flores, 120, ap 31, São Paulo, 01310-100",
        "1 × Camiseta Leve (M / Preta)",
    )
    async with order_shop(site) as host:
        for conversation, shown in {
            "quero cancelar meu pedido": ["1 × Caneca"],
            "cancela o pedido 501 > sim": ["1 × Caneca"],
            f"preciso trocar o endereco do pedido para {address}": [address],
            f"coloquei o endereço errado > {address}": [address],
            "quero devolver uma das canecas do pedido 502": ["1 × Caneca"],
            "quero fazer uma devolução > tudo menos as canecas": [shirt],
            "quero trocar a camiseta > G": [shirt, "1 × Camiseta Leve (G / Preta)"],
        }.items():
            assert details((await last_of(host, conversation)).action) == shown
        for text in (
            "não quero cancelar o pedido 501",
            "vocês fazem troca?",
            "o pedido 501 foi cancelado?",
        ):
            assert (await last_of(host, text)).action is None
        ana = await sign_in(host)
        done = await ana.approve((await ana.ask("desisti da compra 501")).action)
        assert "foi enviada à nossa equipe" in done.text
