"""What holds whether the records come from files, Shopify or WooCommerce."""

from dataclasses import replace

import pytest

from tests.support.credentials import new_key
from tests.support.live_shop import Goods, Purchase, Stock
from tests.support.mcp_clients import call, over_http
from tests.support.polling import eventually
from tests.support.stocked_shops import A_LAMP, ANA, BO, NOTE, ask, identity_of, tell


def numbers(run):
    return sorted(card["id"].lstrip("#") for card in run.activities("order"))


async def test_published_products_are_found_with_their_variants(shop):
    run = await ask(shop, "Is the Linen Shirt in stock in L?")
    assert "in stock in size L (2 available) at $45.00" in run.text
    [card] = run.activities("products")[0]["items"]
    assert (card["id"], card["options"][0]["values"]) == ("linen-shirt", ["M", "L"])
    assert (await ask(shop, "Do you sell sofas?")).ids_in("products") == []


async def test_published_pages_are_articles(shop):
    run = await ask(shop, "What is your return policy?")
    assert ("within 30 days" in run.text, run.ids_in("sources")) == (True, ["returns"])
    assert "half price" not in (await ask(shop, "What are your wholesale plans?")).raw


async def test_changes_reach_the_shopper_and_what_is_withdrawn_disappears(shop):
    async def arrives(holds):
        for handle in ("kettle", "whisk") if shop.kind != "files" else ():
            assert (await tell(shop.host, shop.back, handle)).status_code == 200
        await eventually(
            lambda: holds({"kettle", "whisk"} & {*shop.host.deskhand.turns.shop.catalog.products})
        )

    kettle = Goods("kettle", "Copper Kettle", (Stock("CK", "72.00"),))
    shop.back.put(kettle)
    shop.back.put(Goods("whisk", "Balloon Whisk", (Stock("BW", "8.00"),)))
    await arrives(lambda held: len(held) == 2)
    assert "$72.00" in (await ask(shop, "How much is the Copper Kettle?")).text
    shop.back.put(replace(kettle, published=False))
    shop.back.delete("whisk")
    await arrives(lambda held: not held)
    assert "kettle" not in (await ask(shop, "Do you sell kettles?")).ids_in("products")


@pytest.mark.parametrize("quoted", ["1002", "#1002"])
async def test_a_guest_sees_status_and_tracking_and_no_more(shop, quoted):
    run = await ask(shop, f"Where is order {quoted}? My email is {ANA.upper()}")
    [card] = run.activities("order")
    assert (card["status"], card["items"], card["total"]) == ("shipped", [], None)
    assert "1Z999AA10123456784" in run.text
    assert "Linen" not in run.raw


async def test_a_missing_order_looks_like_a_wrong_email(shop):
    missing = await ask(shop, f"Where is order 9999? My email is {BO}")
    wrong = await ask(shop, f"Where is order 1001? My email is {BO}")
    assert (missing.text, missing.types) == (wrong.text, wrong.types)
    assert "couldn't find an order with that number and email" in wrong.text


async def test_failed_tries_are_limited(shop):
    guest = await shop.host.visitor()
    for number in range(7001, 7006):
        await guest.ask(f"Where is order {number}? My email is cy@example.com")
    assert "too many" in (await guest.ask(f"Where is order 1002? My email is {ANA}")).text


async def test_a_customer_has_the_orders_under_their_id_or_email_and_no_others(shop):
    run = await ask(shop, "Show me all my orders", identity_of())
    assert (numbers(run), NOTE in run.raw) == (["1001", "1002"], False)
    assert numbers(await ask(shop, "Where is my order?", identity_of("8", None))) == ["2001"]
    assert numbers(await ask(shop, "Where is order 2001?", identity_of())) == []
    assert numbers(await ask(shop, "Where is my order?", identity_of("0", None))) == []


async def test_spending_is_added_up(shop):
    assert "$70.00" in (await ask(shop, "How much have I spent in total?", identity_of())).text


async def test_staff_see_the_orders_of_a_customer(shop):
    ana = await shop.host.visitor(identity_of())
    await ana.ask("hello")
    details = (await shop.admin.get(f"/threads/{ana.thread}")).json()
    assert details["orderCount"] == 2
    assert len(details["orderLinks"]) == (0 if shop.kind == "files" else 2)


async def test_mcp_has_the_same_records_under_the_same_rules(shop):
    async with over_http(shop.host, await new_key(shop.host)) as client:
        found = await call(client, "get_order_status", order_id="1002", email=ANA)
        refused = await call(client, "get_order_status", order_id="1002")
        stock = await call(client, "check_inventory", product_id="desk-lamp")
    assert (found["status"], "items" in found, "error" in refused) == ("shipped", False, True)
    assert stock["products"][0]["quantity"] == 3


async def test_a_guest_proves_an_order_and_its_cancellation_goes_to_staff(shop):
    shop.back.place(Purchase("3001", "di@example.com", (A_LAMP,)))
    await eventually(lambda: shop.host.deskhand.turns.shop.orders.count in (None, 4))
    guest = await shop.host.visitor()
    await guest.ask("Cancel order 3001, my email is di@example.com")
    done = await guest.approve((await guest.ask(shop.inbox.code)).action)
    assert (done.action["status"], "gone to our staff" in done.text) == ("requested", True)
    listed = (await shop.admin.get("/requests")).json()
    [request] = [each for each in listed if each["id"] == done.action["id"]]
    alerts = await shop.inbox.until(
        lambda: [m for m in shop.inbox.to(shop.admin.email) if "3001" in m.get_content()]
    )
    if shop.kind != "files":
        assert request["orderUrl"] in alerts[0].get_content()
        assert (request["orderUrl"] in done.raw, shop.back.cancellations) == (False, [])
