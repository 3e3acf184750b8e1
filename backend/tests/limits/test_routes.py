"""Each route of the assembled application, tried by each kind of caller."""

import pytest
from pydantic import SecretStr

from deskhand.identity.api_keys import SCOPES, create_key, revoke_key
from tests.limits.route_table import AUDIENCES, audience_of
from tests.support.deskhand import serving
from tests.support.order_shop import sign_in
from tests.support.routes import filled, routes_of
from tests.support.shops import SECRET
from tests.support.staff import FROM_THE_CONSOLE, first_admin, member
from tests.support.stocked_shops import FAKES, fill, keys_of, live_site

METRICS_TOKEN = "the-token-for-the-metrics"
STOREFRONT = "https://shop.example"
ROLES = {
    "shoppers": {"owner", "guest", "customer"},
    "the thread's owner": {"owner"},
    "an MCP key": {"mcp:catalog", "mcp:orders"},
    "an A2A key": {"a2a"},
    "the metrics token": {"metrics"},
    "the shop": {"shop"},
    "staff": {"agent", "admin"},
    "admins": {"admin"},
    "only in a demo": set(),
}
SIGNING_OUT = ("DELETE", "/api/visitors/me"), ("POST", "/api/console/me/sign-out")


@pytest.fixture(scope="module")
async def host(tmp_path_factory):
    """A real business, with everything switched on that has a route."""
    folder = tmp_path_factory.mktemp("routes")
    with FAKES["woocommerce"]() as shop:
        fill(shop)
        site = live_site(folder, "woocommerce", shop, top=f'origins = ["{STOREFRONT}"]')
        secrets = {"identity_secret": SECRET, "metrics_token": SecretStr(METRICS_TOKEN)}
        async with serving(site, **secrets, **keys_of(shop)) as host:
            host.signature, host.webhook = shop.webhook("tray")
            yield host


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def shoppers(host):
    reset = await host.visitor()
    await host.http.delete("/api/visitors/me", headers=reset.headers)
    return {
        "guest": (await host.visitor()).headers,
        "customer": (await sign_in(host, "bo")).headers,
        "reset guest": reset.headers,
    }


async def staff(host):
    boss = await first_admin(host)
    agent, left = await member(host), await member(host)
    admin, demoted, removed = [await member(host, role="admin") for _ in range(3)]
    signed_out = left.headers
    await left.post("/me/sign-out")
    await boss.patch(f"/team/members/{demoted.id}", {"role": "agent"})
    await boss.delete(f"/team/members/{removed.id}")
    return {
        "agent": agent.headers,
        "admin": admin.headers,
        "demoted admin": demoted.headers,
        "removed admin": removed.headers,
        "signed-out agent": signed_out,
        "session as a token": bearer(admin.cookies["deskhand_session"]),
    }


async def programs(host):
    run = host.deskhand.database.run
    keys = {scope: bearer((await run(create_key, scope, [scope]))[1]) for scope in SCOPES}
    revoked, secret = await run(create_key, "Revoked", SCOPES)
    await run(revoke_key, revoked.id)
    others = {"metrics": bearer(METRICS_TOKEN), "shop": host.signature}
    return keys | others | {"revoked key": bearer(secret)}


async def attempt(host, method, path, headers, owner):
    """Its body is valid wherever the caller is judged only after the body."""
    bodies = {
        "agent": owner.body("Hello"),
        "chat": {"message": "Hello", "thread_id": owner.thread},
        "{run_id}": {"isHelpful": True},
        "email": {"email": "someone@example.com"},
        "confirm": {"code": "123456"},
        "seen": {"eventId": 1},
        "identity": {"customerId": "C001"},
    }
    ending = path.rpartition("/")[2]
    body = {"content": host.webhook} if ending == "webhook" else {"json": bodies.get(ending)}
    url = filled(path, thread_id=owner.thread, run_id="first")
    async with host.http.stream(
        method, url, headers=FROM_THE_CONSOLE | headers, **body
    ) as response:
        if path == "/api/agent" or "event-stream" not in response.headers.get("content-type", ""):
            await response.aread()
        return response


def is_refused(response, audience):
    if audience == "only in a demo":
        return response.status_code == 404
    is_hidden = response.status_code == 404 and "belongs to another visitor" in response.text
    return is_hidden or response.status_code in (401, 403)


def test_the_table_lists_exactly_the_routes_that_there_are(host):
    assert {route for route in routes_of(host) if route[0] != "HEAD"} == set(AUDIENCES)


@pytest.mark.parametrize("owned_by", ["a guest", "a customer"])
async def test_each_route_lets_in_its_audience_and_nobody_else(host, owned_by):
    owner = await (host.visitor() if owned_by == "a guest" else sign_in(host))
    await owner.ask("Hello", run="first")
    callers = {"anonymous": {}, "owner": owner.headers, "made-up token": bearer("x" * 43)}
    callers |= await shoppers(host) | await staff(host) | await programs(host)
    routes = [r for r in routes_of(host) if owned_by == "a guest" or "owner" in audience_of(*r)]
    wrong = []
    for method, path in sorted(routes, key=lambda route: route in SIGNING_OUT):
        audience = audience_of(method, path)
        for role in ["anonymous"] if audience == "anyone" else callers:
            response = await attempt(host, method, path, callers[role], owner)
            may = audience == "anyone" or role in ROLES[audience]
            if is_refused(response, audience) == may or response.status_code == 500:
                wrong.append(f"{method} {path} as {role}: {response.status_code}")
    assert not wrong, "\n".join(wrong)


def assert_guarded(response, framed_by="'none'"):
    headers = response.headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "camera=()" in headers["Permissions-Policy"]
    assert f"frame-ancestors {framed_by}" in headers["Content-Security-Policy"].split("; ")
    assert headers.get("X-Frame-Options") == ("DENY" if framed_by == "'none'" else None)


async def test_every_response_has_the_security_headers_and_only_the_widget_is_framed(host):
    owner, admin = await host.visitor(), await member(host, role="admin")
    await owner.ask("Hello", run="first")
    for headers in ({}, owner.headers | admin.headers):
        for method, path in sorted(routes_of(host), key=lambda route: route in SIGNING_OUT):
            response = await attempt(host, method, path, headers, owner)
            assert_guarded(response, f"'self' {STOREFRONT}" if path == "/widget" else "'none'")
            if path.startswith("/api/"):
                assert response.headers["Cache-Control"] == "no-store", path


async def test_so_has_what_no_route_answers(host):
    preflight = {"Origin": STOREFRONT, "Access-Control-Request-Method": "POST"}
    responses = [
        await host.http.get("/nowhere"),
        await host.http.put("/api/chat"),
        await host.http.post("/api/chat", content=b" " * 2_000_001),
        await host.http.get("/api/business", headers={"Origin": "https://other.example"}),
        await host.http.options("/api/chat", headers=preflight),
    ]
    assert [response.status_code for response in responses] == [404, 405, 413, 403, 200]
    for response in responses:
        assert_guarded(response)


async def test_a_revalidated_frame_can_still_be_framed(host):
    etag = (await host.http.get("/widget")).headers["ETag"]
    again = await host.http.get("/widget", headers={"If-None-Match": etag})
    assert_guarded(again, f"'self' {STOREFRONT}")


async def test_the_demo_s_own_pages_and_pictures_have_them_too(demo, shopper):
    picture = (await shopper.ask("Tents")).activities("products")[0]["items"][0]["image"]
    for path in ("/shop", picture):
        assert_guarded((await demo.http.get(path)).raise_for_status())


async def test_browsers_are_held_to_https_only_once_they_came_by_it(host):
    for scheme, is_held in ("http", False), ("https", True):
        response = await host.http.get("/", headers={"X-Forwarded-Proto": scheme})
        assert ("Strict-Transport-Security" in response.headers) == is_held
