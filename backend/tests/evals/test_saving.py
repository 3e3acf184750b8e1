"""A conversation becomes a test that holds nobody's data, and passes."""

from datetime import date

import pytest

from deskhand.identity.customers import Customer
from deskhand.identity.visitors import Visitor
from deskhand.kit.clock import today
from tests.support.credentials import identity_token
from tests.support.evals import case, failures, run, turn
from tests.support.order_shop import order_shop, order_site
from tests.support.polling import eventually
from tests.support.staff import member

ORDERS = """order_id,customer_id,email,status,item,tracking_number
1001,cust-7,ana@home.example,processing,Desk Lamp,
1002,cust-7,ana@home.example,shipped,Wool Socks,ZX81726354
2001,cust-8,bo@work.example,shipped,Linen Shirt,QW19283746
3001,cust-9,cy@home.example,processing,Desk Lamp,
"""
ARTICLES = """[{"id": "r", "title": "Return policy",
"content": "You can return items within 30 days by writing to returns@lamps.example."}]"""
PRIVATE = (
    *("Anabela", "Quintana", "ana@home", "cust-7", "415", "4111", "536-90", "529.982", "DE89"),
    *("Quince", "Dunwich", "01966", "ZX8172", "QW1928", "bo@work", "Bartholomew", "Marmalade"),
)


@pytest.fixture(scope="module")
async def shop(tmp_path_factory):
    site = order_site(tmp_path_factory.mktemp("saving"), orders=ORDERS, articles=ARTICLES)
    async with order_shop(site) as host:
        host.site, host.dana = site, await member(host)
        yield host


async def saved_from(shop, shopper):
    """The downloaded case, once it is known to be private and to pass."""
    draft = (await shop.dana.get(f"/threads/{shopper.thread}/test")).raise_for_status().json()
    saved = await shop.dana.post("/tests", {"case": draft["case"], "threadId": shopper.thread})
    assert saved.json().get("threadId") == shopper.thread, saved.text
    file = await shop.dana.get(f"/tests/{saved.json()['id']}/file")
    report = await run(shop.site, *file.json())
    assert failures(report) == {}, report.cases[0].failures()
    kept = (file.text + repr([each.checks for each in report.cases[0].turns])).lower()
    assert [each for each in PRIVATE if each.lower() in kept] == []
    return file.json()[0]


async def test_a_customer_becomes_a_made_up_one_with_copies_of_their_orders(shop):
    token = identity_token(id="cust-7", email="ana@home.example", name="Anabela Quintana")
    shopper = await shop.visitor(token)
    assert "returns@lamps" in (await shopper.ask("Anabela here. What is your return policy?")).text
    assert "ZX81726354" in (await shopper.ask("Where is order 1002? I'm ana@home.example")).text
    moving = await shopper.ask(
        "Change the address of order 1001 to 9 quince hollow,\nDunwich 01966, +1 415 555 2671"
    )
    await shopper.approve(moving.action)
    for said in (
        "My card is 4111 1111 1111 1111",
        "My SSN is 536-90-4399",
        "My CPF is 529.982.247-25",
        "My IBAN is DE89 3704 0044 0532 0130 00",
    ):
        await shopper.ask(said)
    saved = await saved_from(shop, shopper)
    assert saved["signed_in"] == {"email": "shopper1@example.com", "name": "Sam"}
    assert abs(date.fromisoformat(saved["today"]) - today()).days <= 1
    first, second, third, *rest = saved["data"]
    assert "returns@lamps.example" in first["reference"]
    assert first["expect"]["contains"] == ["30 days"]
    assert second["query"].endswith("shopper1@example.com")
    assert "PARCEL0001" in second["reference"]
    assert third["expect"]["action"] == "requested"
    assert [each["expect"]["verdict"] for each in rest] == ["redacted"] * 4


async def test_a_guest_finds_a_copy_of_the_order_and_a_wrong_email_still_does_not(shop):
    shopper = await shop.visitor()
    await shopper.ask("I am Bartholomew of 12 Marmalade Row. Where is order 2001? ana@home.example")
    assert "QW19283746" in (await shopper.ask("Where is order 2001? BO@work.example")).text
    saved = await saved_from(shop, shopper)
    [order] = saved["orders"]
    assert "items" not in order
    assert [order["email"] in each["query"] for each in saved["data"]] == [False, True]
    assert ["PARCEL" in each["reference"] for each in saved["data"]] == [False, True]


async def test_an_order_that_the_conversation_cancelled_can_be_cancelled_again(shop):
    customer = Customer(id="cust-9", email="cy@home.example")
    shopper = await shop.visitor(identity_token(**dict(customer)))
    action = (await shopper.ask("Cancel order 3001")).action
    await shopper.approve(action)
    [orders] = (shop.site.folder / "orders").iterdir()
    orders.write_text(ORDERS.replace("cy@home.example,processing", "cy@home.example,cancelled"))
    await eventually(
        lambda: (
            shop.deskhand.turns.shop.orders.own_order_at_hand(Visitor("", customer), "3001").status
            == "cancelled"
        )
    )
    assert (await saved_from(shop, shopper))["orders"][0]["status"] == "processing"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (case("a", turn("I am bo@work.example", handoff=False)), "Message 1 has what looks like"),
        (case("a", turn("Hi", contains="+1 415 555 2671")), "a phone number"),
        (case("bo@work.example", turn("Hi", handoff=False)), "The name has"),
        (case("a", turn("Hi", handoff=False), signed_in={"email": "bo@example.com"}), "made-up"),
        (case("a", turn("Hi", handoff=False), signed_in={"id": "cust-8"}), "Only an admin"),
        (case("a", turn("Hi", approvals=[{"values": {"to": "bo@work.example"}}])), "an email"),
        (case("a" * 81, turn("Hi", handoff=False)), "80 characters"),
        (case("a", *[turn("Hi", handoff=False)] * 31), "30 messages"),
        (case("a", turn("Hi")), "checks nothing"),
    ],
)
async def test_what_cannot_be_saved(shop, written, cause):
    assert cause in (await shop.dana.post("/tests", {"case": written})).json()["error"]["message"]


async def test_a_case_that_could_not_be_downloaded_again_is_not_saved(shop):
    call = {"toolName": "search_products", "toolInput": {"max_price": 2**64}}
    huge = {"name": "Huge", "turns": [{"query": "Tents", "expectedToolUse": [call]}]}
    response = await shop.dana.post("/tests", {"case": huge})
    assert response.status_code == 422
    assert "cannot be written as JSON" in response.text
