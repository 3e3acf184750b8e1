import time

import jwt
import pytest

from tests.support.deskhand import TERMINAL, Shopper, serving
from tests.support.shops import SECRET, write_shop

ORDERS = "order_id,email,customer_id,status,total\nA-501,ana@example.com,7,shipped,80\n"
DAY = 24 * 3600


def identity(key=SECRET.get_secret_value(), algorithm="HS256", **claims):  # noqa: B008
    claims = {"sub": "7", "exp": time.time() + 600} | claims
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, key, algorithm)


@pytest.fixture
async def shop(tmp_path):
    async with serving(write_shop(tmp_path, orders=ORDERS), identity_secret=SECRET) as host:
        yield host


@pytest.fixture
def travel(monkeypatch):
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)


async def sees_order(shopper):
    return bool((await shopper.ask("where is order A-501?")).activities("order"))


async def test_an_order_belongs_to_a_customer_by_id_or_by_vouched_email(shop):
    assert await sees_order(await shop.visitor(identity(sub=7)))
    assert await sees_order(await shop.visitor(identity(sub="8", email="Ana@Example.com")))
    assert not await sees_order(await shop.visitor(identity(sub="8", email="bo@example.com")))
    unverified = identity(sub="8", email="ana@example.com", email_verified=False)
    assert not await sees_order(await shop.visitor(unverified))


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"key": "another-secret-that-is-32-characters-long"}, "Signature"),
        ({"key": None, "algorithm": "none"}, "alg"),
        ({"exp": 1}, "expired"),
        ({"exp": None}, "exp"),
        ({"sub": None}, "sub"),
        ({"sub": " "}, "sub"),
        ({"email": ["a@example.com"]}, "email"),
    ],
)
async def test_a_bad_identity_is_refused_with_its_cause(kitchen, claims, cause):
    response = await kitchen.http.post("/api/visitors", json={"identity": identity(**claims)})
    assert response.status_code == 401
    assert cause in response.json()["error"]["message"]


async def test_with_no_secret_every_identity_is_refused(tmp_path):
    async with serving(write_shop(tmp_path)) as host:
        response = await host.http.post("/api/visitors", json={"identity": identity()})
    assert response.status_code == 401
    assert "DESKHAND_IDENTITY_SECRET" in response.json()["error"]["message"]


async def test_a_visitor_loses_its_customer_with_the_jwt_and_later_expires(shop, travel):
    ana = await shop.visitor(identity())
    assert await sees_order(ana)
    travel(601)
    assert (await ana.get(f"/api/threads/{ana.thread}/events")).status_code == 404
    ana.thread = "as-a-guest"
    assert not await sees_order(ana)
    travel(31 * DAY)
    assert (await ana.get("/api/visitors/me")).status_code == 401


async def test_reset_revokes_the_token_and_its_open_stream(shop):
    laptop, phone = await shop.visitor(identity()), await shop.visitor(identity())
    first = await laptop.ask("hello")
    phone.thread = laptop.thread
    async with laptop.follow() as stream:
        await stream.until(*TERMINAL)
        await shop.http.delete("/api/visitors/me", headers=laptop.headers)
        assert await sees_order(phone)
        assert await stream.to_the_end() == first
    assert (await laptop.get("/api/threads")).status_code == 401


async def test_signing_in_carries_over_a_guests_threads_but_never_a_customers(shop):
    async def sign_in(visitor, sub):
        response = await visitor.post("/api/visitors", {"identity": identity(sub=sub)})
        return Shopper(shop.http, response.json()["token"], visitor.thread)

    guest = await shop.visitor()
    assert not await sees_order(guest)
    ana = await sign_in(guest, "7")
    assert await sees_order(ana)
    assert (await guest.get("/api/threads")).status_code == 401
    bo = await sign_in(ana, "8")
    assert (await bo.get("/api/threads")).json() == {"threads": []}


async def test_signing_in_again_renews_the_same_token(shop, travel):
    ana = await shop.visitor(identity())
    for seconds in (1200, 30):
        response = await ana.post(
            "/api/visitors", {"identity": identity(exp=time.time() + seconds)}
        )
        assert f"Bearer {response.json()['token']}" == ana.headers["Authorization"]
    travel(900)
    assert await sees_order(ana)


async def test_the_demo_sign_in_reaches_only_the_demo(demo, kitchen):
    response = await kitchen.http.post("/api/demo/identity", json={"customerId": "C001"})
    assert response.status_code == 404
    assert (await kitchen.http.get("/api/business")).json()["demoCustomers"] == []
    response = await kitchen.http.post(
        "/api/visitors", json={"identity": await demo.demo_identity()}
    )
    assert response.status_code == 401


async def test_a_placeholder_belongs_to_its_thread(shop):
    guest = await shop.visitor()
    [order] = (await guest.ask("order A-501, ana@example.com")).activities("order")
    assert (order["status"], order["total"]) == ("shipped", None)
    guest.thread = "another"
    assert (await guest.ask("order A-501, [EMAIL_1]")).activities("order") == []


async def test_an_email_and_fresh_visitors_do_not_walk_the_order_numbers(tmp_path):
    orders = "order_id,email,status,tracking_number\n1012,ana@example.com,shipped,JD0146\n"
    async with serving(write_shop(tmp_path, orders=orders)) as host:
        replies = [
            await (await host.visitor()).ask(f"where is order {number}? ana@example.com")
            for number in range(1001, 1014)
        ]
    assert ["too many" in reply.text for reply in replies] == [False] * 10 + [True] * 3
    assert not any("JD0146" in reply.raw for reply in replies)
