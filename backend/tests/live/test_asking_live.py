"""What only a live shop can do, or fail to do."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import pytest

from deskhand.commerce.live import shop as asking
from deskhand.commerce.live.connector import Profile
from tests.support.credentials import new_key
from tests.support.live_shop import Goods, Parcel, Purchase, Stock
from tests.support.mcp_clients import call, over_http
from tests.support.polling import eventually
from tests.support.stocked_shops import A_LAMP, A_SHIRT, ANA, ask, identity_of, tell

PERSON = "just ask for a person"


def held(shop, handle):
    return shop.host.deskhand.turns.shop.catalog.products.get(handle)


async def stocked(shop, handle, name, category=""):
    goods = Goods(handle, name, (Stock(handle.upper(), "20.00", 9),), category)
    shop.back.put(goods)
    await tell(shop.host, shop.back, handle)
    await eventually(lambda: held(shop, handle))
    return lambda left: shop.back.put(
        replace(goods, variants=(replace(goods.variants[0], quantity=left),))
    )


async def test_stock_is_that_of_this_moment_in_the_text_the_card_and_then_the_copy(live):
    set_stock = await stocked(live, "mug", "Enamel Mug")
    shopper = await live.host.visitor()
    assert "9 available" in (await shopper.ask("Is the Enamel Mug in stock?")).text
    set_stock(4)
    run = await shopper.ask("Is the Enamel Mug in stock?")
    [card] = run.activities("products")[0]["items"]
    assert ("4 available" in run.text, card["quantity"], run.verdicts) == (True, 4, [])
    await eventually(lambda: held(live, "mug").quantity == 4)


async def test_a_search_for_what_is_in_stock_leaves_out_what_has_just_sold_out(live):
    await stocked(live, "wool-rug", "Wool Rug", "Rugs")
    (await stocked(live, "jute-rug", "Jute Rug", "Rugs"))(0)
    assert (await ask(live, "Which rugs are in stock?")).ids_in("products") == ["wool-rug"]


async def test_a_search_does_not_fall_back_on_what_has_just_gone(live):
    await stocked(live, "stool", "Pine Stool", "Stools")
    live.back.delete("stool")
    assert (await ask(live, "Which stools are in stock?")).ids_in("products") == []


async def test_a_search_for_what_is_in_stock_finds_what_has_just_come_back(live):
    set_stock = await stocked(live, "teapot", "Clay Teapot", "Teapots")
    set_stock(0)
    await tell(live.host, live.back, "teapot")
    await eventually(lambda: not held(live, "teapot").in_stock)
    set_stock(3)
    assert (await ask(live, "Which teapots are in stock?")).ids_in("products") == ["teapot"]


@pytest.mark.parametrize(
    "question", ["Is the Glass Vase in stock?", "Add the Glass Vase to my cart"]
)
async def test_a_product_that_has_just_gone_is_no_longer_sold(live, question):
    await stocked(live, "vase", "Glass Vase")
    live.back.delete("vase")
    run = await ask(live, question)
    assert (run.text, run.ids_in("products")) == ("We no longer sell Glass Vase.", [])
    await eventually(lambda: not held(live, "vase"))


@pytest.mark.parametrize(
    "question",
    ["Is the Desk Lamp in stock?", "Which lamps are in stock?", "Does the Linen Shirt come in L?"],
)
async def test_with_the_shop_down_no_stock_is_stated(live, question):
    live.back.down_after = 0
    run = await ask(live, question)
    [card] = run.activities("products")[0]["items"]
    assert (card["inStock"], card["quantity"], "in stock" in run.text) == (None, None, False)
    assert "can't confirm the current stock" in run.text
    assert PERSON in run.text


async def test_with_the_shop_down_prices_and_pages_are_still_told(live):
    live.back.down_after, asked = 0, len(live.back.requests)
    assert "$30.00" in (await ask(live, "How much is the Desk Lamp?")).text
    assert "30 days" in (await ask(live, "What is your return policy?")).text
    assert len(live.back.requests) == asked


@pytest.mark.parametrize(
    ("question", "is_signed_in"),
    [
        (f"Where is order 1002? My email is {ANA}", False),
        (f"Cancel order 1001, my email is {ANA}", False),
        ("Where is my order?", True),
        ("Cancel order 1001", True),
        ("How much have I spent?", True),
    ],
)
async def test_with_the_shop_down_the_shopper_is_told_and_offered_a_person(
    live, question, is_signed_in
):
    live.back.down_after = 0
    run = await ask(live, question, identity_of() if is_signed_in else None)
    assert run.text.startswith("I can't reach the shop's order system")
    assert (PERSON in run.text, "status 503" in run.raw) == (True, False)


async def test_an_outage_costs_a_guest_no_tries(live):
    guest, live.back.down_after = await live.host.visitor(), 0
    for number in range(8001, 8007):
        await guest.ask(f"Where is order {number}? My email is {ANA}")
    live.back.down_after = None
    assert "has shipped" in (await guest.ask(f"Where is order 1002? My email is {ANA}")).text


async def test_a_shop_that_never_answers_is_given_up_on(live, monkeypatch):
    connector = live.host.deskhand.turns.shop.live.connector
    monkeypatch.setattr(connector, "orders_of", lambda *_: asyncio.Event().wait())
    monkeypatch.setattr(asking, "PATIENCE_SECONDS", 0.01)
    assert "can't reach" in (await ask(live, "Where is my order?", identity_of())).text


async def test_staff_and_other_agents_are_told_of_an_outage(live):
    ana = await live.host.visitor(identity_of())
    await ana.ask("hello")
    live.back.down_after = 0
    assert "503" in (await live.admin.get(f"/threads/{ana.thread}")).json()["ordersNote"]
    async with over_http(live.host, await new_key(live.host)) as client:
        order = await call(client, "get_order_status", order_id="1002", email=ANA)
        [lamp] = (await call(client, "check_inventory", product_id="desk-lamp"))["products"]
    assert "cannot be reached" in order["error"]
    assert ("in_stock" in lamp, "cannot be reached" in lamp["stock_note"]) == (False, True)


async def test_ownership_is_compared_again_whatever_the_shop_returns(live):
    live.back.ignores_filters = True
    stranger = identity_of("99", "eve@example.com")
    for question in ("Show me all my orders", "Where is order 1001?", "Cancel order 1001"):
        run = await ask(live, question, stranger)
        assert (run.activities("order"), run.action) == ([], None)
    run = await ask(live, f"Where is order 5555? My email is {ANA}")
    assert run.activities("order") == []


async def test_guesses_made_all_at_once_are_limited_too(live):
    async with over_http(live.host, await new_key(live.host)) as client:
        guesses = (
            call(client, "get_order_status", order_id="2001", email=f"guess{n}@example.com")
            for n in range(14)
        )
        errors = [each["error"] for each in await asyncio.gather(*guesses)]
    assert sum("Too many" not in error for error in errors) <= 10


async def test_each_parcel_of_a_split_order_is_told(live):
    parcels = Parcel("1Z111", skus=("DL",)), Parcel("1Z222", skus=("LS-M",))
    live.back.place(Purchase("4001", "fay@example.com", (A_LAMP, A_SHIRT), "shipped", "", parcels))
    owner = await ask(live, "Where is order 4001?", identity_of("40", "fay@example.com"))
    guest = await ask(live, "Where is order 4001? My email is fay@example.com")
    assert all("1Z111" in run.text and "1Z222" in run.text for run in (owner, guest))
    assert "Lamp" not in guest.raw
    assert live.kind == "woocommerce" or "Parcel 1Z111 holds 1 × Desk Lamp" in owner.text


async def test_an_approval_goes_by_the_order_as_it_is_now_and_waits_out_an_outage(live):
    purchase = Purchase("4002", "gil@example.com", (A_LAMP,))
    live.back.place(purchase)
    gil = await live.host.visitor(identity_of("41", purchase.email))
    offer = (await gil.ask("Cancel order 4002")).action
    live.back.down_after = 0
    refused = await gil.post("/api/agent", gil.answer_body(offer))
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "shop_down")
    live.back.down_after = None
    live.back.place(replace(purchase, status="shipped", parcels=(Parcel("1Z333"),)))
    late = await gil.approve(offer)
    assert (late.action["status"], "already shipped" in late.text) == ("refused", True)


async def test_a_webhook_needs_the_signature_and_its_body_is_not_believed(live):
    set_stock = await stocked(live, "tray", "Oak Tray")
    headers, old = live.back.webhook("tray")
    post = live.host.http.post
    assert (await post("/api/shop/webhook", content=old + b" ", headers=headers)).status_code == 403
    assert (await post("/api/shop/webhook", content=old)).status_code == 403
    set_stock(1)
    assert (await post("/api/shop/webhook", content=old, headers=headers)).status_code == 200
    await eventually(lambda: held(live, "tray").quantity == 1)


async def test_an_order_beyond_the_scope_is_not_said_to_be_missing(opened):
    shop = await opened("shopify")
    placed = datetime.now(UTC) - timedelta(days=90)
    shop.back.place(Purchase("4003", "hal@example.com", (A_LAMP,), placed=placed))
    hal = identity_of("42", "hal@example.com")
    for question, identity, said in [
        ("Where is order 4003? My email is hal@example.com", None, "last 60 days"),
        ("Where is order 4003?", hal, "last 60 days"),
        ("Where is my order?", hal, "can't see older ones"),
        ("Return order 4003", hal, "only see recent orders"),
        ("Show me all my orders", identity_of(), "may be older ones"),
        ("How much have I spent?", identity_of(), "older ones are not counted"),
    ]:
        assert said in (await ask(shop, question, identity)).text, question


@pytest.mark.parametrize(
    ("code", "messages"),
    [
        ("XPAV284CT", ["Where is order XPAV284CT? My email is ida@example.com"]),
        ("7K2QW9ZLM", ["Where is my order?", "7k2qw9zlm", "ida@example.com"]),
        ("KVBRTZWQN", ["Track my order, confirmation number KVBRTZWQN, ida@example.com"]),
    ],
)
async def test_an_order_is_found_by_its_confirmation_number(opened, code, messages):
    shop = await opened("shopify")
    order = shop.back.place(Purchase("4004", "ida@example.com", (A_LAMP,)))
    order["confirmationNumber"] = order["_found_by"]["confirmation_number"] = code
    guest = await shop.host.visitor()
    runs = [await guest.ask(message) for message in messages]
    assert [card["id"] for card in runs[-1].activities("order")] == ["#4004"], runs[-1].text


async def test_a_prefixed_name_is_found_without_its_suffix(opened, monkeypatch):
    shop = await opened("shopify")
    monkeypatch.setattr(shop.back, "prefix", "EN")
    monkeypatch.setattr(shop.back, "suffix", "-A")
    shop.back.place(Purchase("4005", "kim@example.com", (A_LAMP,)))
    connector = shop.host.deskhand.turns.shop.live.connector
    await connector.profile()
    run = await ask(shop, "Where is order en4005? My email is kim@example.com")
    monkeypatch.undo()
    await connector.profile()
    assert [card["id"] for card in run.activities("order")] == ["EN4005-A"]


async def test_a_history_that_is_cut_short_is_never_told_as_whole(live, monkeypatch):
    with_all_orders = AsyncMock(return_value=Profile("USD", order_days=None))
    monkeypatch.setattr(live.host.deskhand.turns.shop.live, "profile", with_all_orders)
    for number in range(6000, 6101):
        live.back.place(Purchase(str(number), "lee@example.com", (A_LAMP,), "shipped", "60"))
    lee, most = identity_of("60", None), 60 if live.kind == "shopify" else 100
    for question, said in [
        ("Show me all my orders", f"I can see {most} orders of yours. There may be older"),
        ("How many orders have I placed?", f"only see your {most} newest"),
        ("How much have I spent?", f"only see your {most} newest"),
        ("When was my first order?", f"only see your {most} newest"),
        ("Where is order 5999?", "only see recent orders"),
        ("Return order 5999", "only see recent orders"),
    ]:
        assert said in (await ask(live, question, lee)).text, question


@pytest.mark.parametrize(("reply", "owner"), [("yes please", "waiting"), ("ok thanks", "bot")])
async def test_a_yes_to_the_offer_of_a_person_calls_one(live, reply, owner):
    shopper, live.back.down_after = await live.host.visitor(identity_of()), 0
    assert PERSON in (await shopper.ask("Where is my order?")).text
    assert (await shopper.ask(reply)).state["owner"] == owner
