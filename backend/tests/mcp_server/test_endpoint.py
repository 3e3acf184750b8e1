import pytest

from tests.support.credentials import new_key
from tests.support.deskhand import refusal, serving
from tests.support.mcp_clients import PING, bearing, call, over_http, ping
from tests.support.shops import write_shop
from tests.support.staff import Browser, member


async def test_only_a_key_with_an_mcp_scope_gets_in(lamps):
    keyless = await lamps.http.post("/mcp", json=PING)
    assert refusal(keyless) == (401, "bad_api_key")
    assert keyless.headers["WWW-Authenticate"] == "Bearer"
    assert refusal(await ping(lamps, await new_key(lamps, "a2a"))) == (403, "missing_scope")
    assert (await ping(lamps, await new_key(lamps))).json()["result"] == {}


async def test_keys_visitor_tokens_and_staff_sessions_do_not_stand_in_for_each_other(lamps):
    secret, shopper = await new_key(lamps), await lamps.visitor()
    admin = await member(lamps, role="admin")
    [(cookie, session), *_] = admin.cookies.items()

    assert (await ping(lamps, "", shopper.headers)).status_code == 401
    assert (await ping(lamps, session, admin.headers)).status_code == 401
    assert (await lamps.http.get("/api/threads", headers=bearing(secret))).status_code == 401
    impostor = Browser(lamps, bearing(secret))
    impostor.cookies = admin.cookies | dict.fromkeys([cookie, *admin.cookies], secret)
    assert (await impostor.get("/keys")).status_code == 401


async def test_a_bad_identity_token_is_refused_rather_than_taken_for_a_guest(lamps):
    response = await ping(lamps, await new_key(lamps), {"X-Deskhand-Identity": "not.a.token"})
    assert refusal(response) == (401, "bad_identity")


async def test_it_answers_under_a_public_host_name(lamps):
    async with over_http(lamps, await new_key(lamps), {"Host": "help.shop.example"}) as client:
        assert (await call(client, "search_products", query="rug"))["matches"] == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "https://shop.example"},
        {"Origin": "http://rebound.example", "Host": "rebound.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
async def test_pages_are_refused_even_with_a_key(lamps, headers):
    assert refusal(await ping(lamps, await new_key(lamps), headers)) == (403, "origin_not_allowed")


async def test_bodies_that_are_no_request_get_a_refusal(lamps):
    async def endless():
        for _ in range(10):
            yield b" " * 10_000

    headers = bearing(await new_key(lamps)) | {"Content-Type": "application/json"}
    for body, status in ((b"{", 400), (b"\xff", 400), (b"[" * 50_000, 400), (endless(), 413)):
        assert (await lamps.http.post("/mcp", content=body, headers=headers)).status_code == status
    assert (await lamps.http.get("/mcp", headers=headers)).status_code == 405


async def test_each_key_has_its_own_rate_limit(tmp_path):
    async with serving(write_shop(tmp_path, "[limits]\nmcp_requests_per_minute = 2")) as host:
        secret = await new_key(host)
        responses = [await ping(host, secret) for _ in range(3)]
        assert [response.status_code for response in responses] == [200, 200, 429]
        assert "Retry-After" in responses[-1].headers
        assert (await ping(host, await new_key(host))).status_code == 200
