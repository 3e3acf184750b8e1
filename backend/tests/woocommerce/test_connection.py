import pytest

from deskhand.commerce.live.errors import BadSignatureError, ShopDeniedError, ShopError
from deskhand.kit.errors import SetupError
from tests.support.fake_woocommerce.shop import KEY, SECRET


async def test_a_missing_key_is_named(connected):
    with pytest.raises(SetupError, match="DESKHAND_SHOP_SECRET"):
        connected(secret=None)


async def test_the_key_goes_in_the_header(fake, woo):
    assert (await woo.profile()).currency == "USD"
    assert [request.query for request in fake.requests] == [{}]


async def test_requests_are_signed_where_the_header_is_dropped(fake, woo):
    fake.drops_header = True
    fake.add_order("A 1/ç", billing={"email": "a+b@example.com"})
    await woo.profile()
    [order] = await woo.orders_quoted_as("A 1/ç", "a+b@example.com")
    assert await woo.cancel(order) == "refund_due"
    assert sum("Authorization" in request.headers for request in fake.requests) == 1
    assert SECRET not in repr([request.query for request in fake.requests])


async def test_a_refusal_holds_no_key(connected):
    with pytest.raises(ShopDeniedError) as refusal:
        await connected(secret="cs_wrong").profile()
    assert "cs_wrong" not in repr(refusal.value)
    assert KEY not in repr(refusal.value)


async def test_a_sound_shop_passes_the_check_unchanged(fake, connected):
    fake.add_order()
    assert await connected({"cancel_orders": True}).check() == []
    assert fake.cancellations == []


@pytest.mark.parametrize(
    ("knob", "value", "cause"),
    [
        ("permission", "write", "Read or Read/Write permission"),
        ("permission", "read", "shop.cancel_orders"),
        ("reads_orders", False, "shop manager"),
        ("plain_permalinks", 301, "Settings > Permalinks"),
        ("plain_permalinks", 404, "Settings > Permalinks"),
        ("firewall", 403, "A firewall"),
        ("firewall", 401, "A firewall"),
        ("hides_pages", True, "shop.pages"),
    ],
)
async def test_the_check_names_the_cause(fake, connected, knob, value, cause):
    setattr(fake, knob, value)
    problems = await connected({"cancel_orders": True}).check()
    assert problems
    assert all(cause in problem for problem in problems)


@pytest.mark.parametrize("status", [301, 404])
async def test_a_sync_blames_plain_permalinks_and_not_the_address(fake, woo, status):
    fake.plain_permalinks = status
    with pytest.raises(ShopDeniedError, match="Settings > Permalinks"):
        await woo.profile()


async def test_the_check_asks_for_no_more_than_is_used(fake, connected):
    fake.permission, fake.hides_pages = "read", True
    assert await connected({"pages": False}).check() == []


async def test_the_check_names_a_wrong_key(connected):
    [problem] = await connected(key="ck_other").check()
    assert "DESKHAND_SHOP_KEY" in problem


async def test_the_check_doubts_an_address_that_is_not_wordpress(fake, connected):
    with pytest.raises(ShopError, match=r"shop\.url"):
        await connected({"url": f"{fake.url}/store"}).check()


async def test_the_check_tells_of_prices_that_are_shown_otherwise(fake, woo):
    fake.settings["tax"]["tax_display_shop"] = "incl"
    assert await woo.check() == []
    fake.settings["general"]["calc_taxes"] = "yes"
    [problem] = await woo.check()
    assert "entered without tax and shown with it" in problem


@pytest.mark.parametrize(
    ("topic", "payload", "keys"),
    [
        ("product.updated", {"id": 7, "parent_id": 0}, ["7"]),
        ("product.updated", {"id": 8, "parent_id": 7}, ["7"]),
        ("product.deleted", {"id": 7}, ["7"]),
        ("order.updated", {"id": 7}, []),
        ("product.updated", {"code": "woocommerce_rest_cannot_view"}, []),
    ],
)
async def test_a_webhook_names_its_product(fake, woo, topic, payload, keys):
    assert list(woo.changed_by(*fake.signed(topic, payload))) == keys


async def test_only_the_ping_passes_unsigned(fake, woo):
    headers, body = fake.signed("product.updated", {"id": 7})
    assert not woo.changed_by({}, b"webhook_id=12")
    for forged in ({"x-wc-webhook-topic": "product.updated"}, body), (headers, body + b" "):
        with pytest.raises(BadSignatureError):
            woo.changed_by(*forged)


async def test_pages_are_those_for_shoppers_to_read(fake, woo):
    fake.page_size = 2
    fake.put_page("returns", "Returns & refunds", "[vc_row]<p>30 days.</p>[/vc_row]")
    twin = fake.put_page("twin", "Trade returns", "<p>10 days.</p>", slug="returns")
    fake.put_page("locked", "Locked", "", content={"rendered": "<p>x</p>", "protected": True})
    fake.put_page("sample-page", "Sample", "<p>Made up.</p>", modified_gmt="2026-01-01T00:00:00")
    fake.put_page("shop", "Shop", "")
    for name in fake.settings["advanced"]:
        fake.settings["advanced"][name] = str(fake.put_page(name, "Form", "<p>Empty</p>"))
    assert [(page.id, page.title, page.html) for page in await woo.pages()] == [
        ("returns", "Returns & refunds", "<p>30 days.</p>"),
        (f"returns-{twin}", "Trade returns", "<p>10 days.</p>"),
    ]
