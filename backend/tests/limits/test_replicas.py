"""Each rate limit, with its tries sent at once to two servers."""

import asyncio
from collections import Counter
from uuid import uuid4

import pytest

from tests.support.credentials import new_key
from tests.support.deskhand import Shopper
from tests.support.handoffs import waiting
from tests.support.mail import mail_server
from tests.support.mcp_clients import bearing, ping
from tests.support.order_shop import CATALOG, ORDERS
from tests.support.replicas import at, replica
from tests.support.replies import ORIGIN, closed_now
from tests.support.shops import write_shop
from tests.support.staff import PASSWORD, Browser, first_admin

LIMITS = """[limits]
messages_per_minute = 8
new_visitors_per_minute = 8
mcp_requests_per_minute = 8
a2a_messages_per_minute = 8
"""


@pytest.fixture(scope="module")
async def pair(postgres, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("limited")
    site = write_shop(folder, f"{closed_now()}{LIMITS}", catalog=CATALOG, orders=ORDERS)
    async with mail_server() as inbox:
        settings = {"public_url": ORIGIN, **inbox.settings}
        async with replica(site, url, **settings) as a:
            await first_admin(a)
            async with replica(site, url, **settings) as b:
                yield a, b
    postgres.drop(url)


async def statuses(tries):
    responses = await asyncio.gather(*tries)
    assert all(int(r.headers["Retry-After"]) > 0 for r in responses if r.status_code == 429)
    return Counter(response.status_code for response in responses)


async def test_new_visitors(pair):
    headers = {"X-Forwarded-For": "192.0.2.1"}
    tries = (host.http.post("/api/visitors", headers=headers) for host in pair * 6)
    assert await statuses(tries) == {200: 8, 429: 4}


async def test_messages(pair):
    guest = await pair[0].visitor()
    tries = (at(host, guest).post("/api/chat", {"message": "Hello"}) for host in pair * 6)
    assert await statuses(tries) == {200: 8, 429: 4}


async def test_passwords(pair):
    tries = (Browser(host).sign_in("nobody@shop.example", "a wrong guess") for host in pair * 6)
    assert await statuses(tries) == {401: 10, 429: 2}


async def test_a_counted_try_is_no_deed_in_the_audit_trail(pair):
    admin = pair[0].admin
    before = (await admin.get("/audit")).json()
    refused = await admin.post("/me/password", {"current": "a wrong guess", "new": PASSWORD})
    assert refused.json()["error"]["code"] == "wrong_password"
    assert (await admin.get("/audit")).json() == before


async def test_order_look_ups(pair):
    guest = await pair[0].visitor()

    async def guess(host, email):
        asked = {"message": f"Where is order 1001? My email is {email}"}
        return (await at(host, guest).post("/api/chat", asked)).json()["reply"]

    wrong = [guess(host, f"guess{n}@example.com") for n, host in enumerate(pair * 3)]
    (_, failed), (locked_out, _) = Counter(await asyncio.gather(*wrong)).most_common()
    assert failed == 5
    assert await guess(pair[1], "ana@example.com") == locked_out


async def test_emailed_codes(pair):
    tries = []
    for n in range(5):
        origin = {"X-Forwarded-For": f"198.51.100.{n}"}
        made = await pair[0].http.post("/api/visitors", headers=origin)
        guest = await waiting(pair[0], Shopper(pair[0].http, made.json()["token"]))
        path = f"/api/threads/{guest.thread}/email"
        tries += [
            host.http.put(path, json={"email": f"{uuid4()}@example.com"}, headers=guest.headers)
            for host in (pair * 3)[:5]
        ]
    assert await statuses(tries) == {200: 20, 429: 5}


async def test_mcp_and_a2a(pair):
    secret = await new_key(pair[0])
    assert await statuses(ping(host, secret) for host in pair * 6) == {200: 8, 429: 4}
    listing = {"jsonrpc": "2.0", "id": 1, "method": "ListTasks", "params": {}}
    headers = bearing(secret) | {"A2A-Version": "1.0"}
    tries = (host.http.post("/a2a", json=listing, headers=headers) for host in pair * 6)
    assert await statuses(tries) == {200: 8, 429: 4}
