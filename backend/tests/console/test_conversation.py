from deskhand.identity import shoppers
from tests.support.clocks import later
from tests.support.credentials import identity_token
from tests.support.deskhand import serving
from tests.support.handoffs import do, seen_by, waiting
from tests.support.mail import mail_server
from tests.support.order_shop import order_site, sign_in
from tests.support.staff import first_admin, member


async def details(staff, shopper):
    return (await staff.get(f"/threads/{shopper.thread}")).raise_for_status().json()


async def suggestion(staff, shopper):
    return (await staff.post(f"/threads/{shopper.thread}/suggestion")).raise_for_status().json()


async def test_a_customer_is_verified_and_comes_with_a_briefing_and_orders(demo):
    dana, john = await member(demo), await demo.john()
    await john.ask("Where is ORD-1001?")
    found = await details(dana, await waiting(demo, john))
    assert (found["name"], found["proof"], found["box"]) == ("John", "sign_in", "waiting")
    assert [order["id"] for order in found["orders"]] == ["ORD-1002", "ORD-1001", "ORD-1003"]
    assert found["handoff"]["reason"] == "asked"
    assert "ORD-1001" in found["handoff"]["summary"]
    assert (await dana.get("/threads/nowhere")).status_code == 404


async def test_a_typed_email_proves_nothing(demo, shopper):
    await shopper.ask("Where is ORD-1001? I am John@example.com, card 4111 1111 1111 1111")
    found = await details(await member(demo), shopper)
    assert (found["name"], found["proof"], found["orders"]) == (None, None, [])
    assert found["emails"] == {"john@example.com": "typed"}
    assert list(found["placeholders"]) == ["[EMAIL_1]"]


async def test_a_code_verifies_a_guest_and_lapses_for_suggestions(tmp_path, monkeypatch):
    async with mail_server() as mail, serving(order_site(tmp_path), **mail.settings) as host:
        dana, guest = await member(host), await host.visitor()
        await guest.ask("Cancel order 1001, my email is ana@example.com")
        await guest.ask(mail.code)
        await guest.ask("What are my orders?")
        assert (await details(dana, guest))["emails"] == {"ana@example.com": "code"}
        assert "1003" in (await suggestion(dana, guest))["text"]
        later(monkeypatch, shoppers, 7200)
        assert (await details(dana, guest))["proof"] == "lapsed_code"
        assert "1003" not in ((await suggestion(dana, guest))["text"] or "")


async def test_a_suggestion_answers_the_last_real_question_and_writes_nothing(demo):
    dana, shopper = await member(demo), await waiting(demo)
    assert (await suggestion(dana, shopper))["question"] is None
    await shopper.ask("How long do I have to return something?")
    await shopper.ask("hello?")
    before = await seen_by(dana, shopper)
    made = await suggestion(dana, shopper)
    assert "30 days" in made["text"]
    assert made["sources"][0]["kind"] == "article"
    assert (await seen_by(dana, shopper)).ids == before.ids


async def test_a_suggestion_has_the_permissions_of_the_shopper(demo):
    dana, made = await member(demo), []
    for shopper in (await demo.john(), await demo.visitor()):
        await (await waiting(demo, shopper)).ask("Where is order ORD-1001?")
        made.append((await suggestion(dana, shopper))["text"] or "")
    assert ["1Z999" in text for text in made] == [True, False]


async def test_a_suggestion_proposes_no_action(shop):
    dana = await member(shop)
    ana = await waiting(shop, await sign_in(shop))
    await do(dana, ana, "claim")
    await ana.ask("Cancel order 1001")
    made = await suggestion(dana, ana)
    assert (made["text"], made["asksForChange"]) == (None, True)
    assert (await seen_by(dana, ana)).action is None


async def test_saved_replies_are_shared_and_have_distinct_titles(shop):
    dana, sam = await member(shop), await member(shop, "Sam")
    saved = (await dana.post("/saved-replies", {"title": "Hours", "text": "9 to 5"})).json()
    path = f"/saved-replies/{saved['id']}"
    assert (await sam.post("/saved-replies", {"title": "hours", "text": "x"})).status_code == 409
    assert (await sam.post("/saved-replies", {"title": "Empty", "text": " "})).status_code == 422
    await sam.put(path, {"title": "Hours", "text": "9 to 6"})
    assert (await dana.get("/saved-replies")).json() == [saved | {"text": "9 to 6"}]
    await sam.delete(path)
    assert (await dana.put(path, {"title": "Hours", "text": "x"})).status_code == 404


async def test_a_flood_of_emails_is_masked_but_not_kept(shop):
    staff, guest = await first_admin(shop), await shop.visitor()
    for batch in "abc":
        run = await guest.ask(" ".join(f"{batch}{n}@example.com" for n in range(100)))
    assert "@example.com" not in run.raw
    assert len((await staff.get(f"/threads/{guest.thread}")).json()["placeholders"]) == 200


async def test_a_renewed_sign_in_brings_the_customers_new_email(shop):
    staff, cy = await first_admin(shop), await sign_in(shop, "cy")
    await cy.ask("hello")
    moved = "moved@example.com"
    await cy.post("/api/visitors", {"identity": identity_token(7200, id="cy", email=moved)})
    assert (await staff.get(f"/threads/{cy.thread}")).json()["emails"] == {moved: "sign_in"}
