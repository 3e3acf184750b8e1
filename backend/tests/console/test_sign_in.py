import asyncio
import sqlite3
from contextlib import closing

import pytest
from pydantic import HttpUrl

from deskhand.app.site import business_site
from deskhand.business.environment import read_environment
from deskhand.kit.errors import SetupError
from tests.support.deskhand import serving
from tests.support.process import deskhand, served
from tests.support.shops import KITCHEN
from tests.support.staff import PASSWORD, Browser, first_admin, invitation, member


def at(host, address):
    return Browser(host, {"X-Forwarded-For": address})


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "data/deskhand.db")) as db, db:
        return db.execute(statement).fetchall()


async def test_the_first_admin_link_works_once_and_until_the_next_start(tmp_path):
    site = business_site(KITCHEN, tmp_path)
    async with serving(site) as host:
        earlier = host.deskhand.first_admin_token
    async with serving(site) as host:
        assert (await Browser(host).join(earlier, name="A", email="a@b.example")).status_code == 404
        link = host.deskhand.first_admin_token
        tries = [Browser(host).join(link, name="A", email=f"{n}@b.example") for n in range(3)]
        winner, *others = sorted(await asyncio.gather(*tries), key=lambda r: r.status_code)
        assert winner.json()["role"] == "admin"
        assert [other.status_code for other in others] == [404, 404]
    async with serving(site) as host:
        assert host.deskhand.first_admin_token is None


async def test_bad_details_do_not_use_a_link_up(demo):
    link, browser = await invitation(await first_admin(demo)), Browser(demo)
    assert "12 characters" in (await browser.join(link, "short", name="Al")).text
    assert "repetitive" in (await browser.join(link, "a" * 20, name="Al")).text
    assert (await browser.join(link)).status_code == 422
    assert (await browser.join(link, name="Al\n")).json()["name"] == "Al"


async def test_signing_in_and_out(demo):
    dana, browser = await member(demo), at(demo, "192.0.2.1")
    response = await browser.sign_in(f" {dana.email.upper()} ")
    for cookie in response.headers.get_list("set-cookie"):
        assert "HttpOnly" in cookie and "SameSite=strict" in cookie and "Secure" not in cookie
    assert (await browser.get("/me")).json()["id"] == dana.id
    kept = dict(browser.cookies)
    await browser.post("/me/sign-out")
    browser.cookies = kept
    assert (await browser.get("/me")).status_code == 401
    assert (await dana.get("/me")).status_code == 200


async def test_cookies_are_secure_behind_https(demo):
    browser = Browser(demo, {"X-Forwarded-Proto": "https"})
    response = await browser.sign_in((await member(demo)).email)
    for cookie in response.headers.get_list("set-cookie"):
        assert cookie.startswith("__Host-") and "Secure" in cookie
    assert (await browser.get("/me")).status_code == 200


async def test_guessing_is_throttled_alike_for_anyone_and_locks_out_no_known_browser(demo):
    dana = await member(demo)

    async def guesses(email):
        tries = (at(demo, f"198.51.100.{n}").sign_in(email, "guess") for n in range(12))
        return sorted((r.status_code, r.text) for r in await asyncio.gather(*tries))

    at_a_member = await guesses(dana.email)
    assert [status for status, _ in at_a_member] == [401] * 10 + [429] * 2
    assert await guesses("nobody@shop.example") == at_a_member
    stranger = at(demo, "192.0.2.2")
    stranger.cookies = (await member(demo)).cookies
    assert (await stranger.sign_in(dana.email)).status_code == 429
    assert (await dana.sign_in(dana.email)).status_code == 200


async def test_one_address_cannot_try_every_account(demo):
    tries = [await at(demo, "192.0.2.3").sign_in(f"{n}@shop.example") for n in range(31)]
    assert [response.status_code for response in tries[-2:]] == [401, 429]


async def test_a_new_password_ends_the_other_sessions(demo):
    dana, laptop = await member(demo), at(demo, "192.0.2.4")
    await laptop.sign_in(dana.email)
    new = "uma senha de ação"
    assert (await dana.post("/me/password", {"current": "wrong", "new": new})).status_code == 422
    assert (await dana.post("/me/password", {"current": PASSWORD, "new": new})).status_code == 204
    assert [(await browser.get("/me")).status_code for browser in (dana, laptop)] == [200, 401]
    assert (await laptop.sign_in(dana.email)).status_code == 401
    assert (await laptop.sign_in(dana.email, "uma senha de ac\u0327a\u0303o")).status_code == 200


@pytest.mark.sqlite
async def test_secrets_are_stored_hashed_and_expire(fresh, tmp_path):
    admin = await first_admin(fresh)
    link = await invitation(admin)
    tables = ("staff_members", "staff_sessions", "staff_links")
    stored = str([sql(tmp_path, f"SELECT * FROM {table}") for table in tables])
    assert "$argon2id$" in stored
    for secret in (PASSWORD, link.partition("#")[2], *admin.cookies.values()):
        assert secret not in stored
    for table in tables[1:]:
        sql(tmp_path, f"UPDATE {table} SET expires_at = expires_at - 15 * 24 * 3600")
    assert (await admin.get("/me")).status_code == 401
    assert (await Browser(fresh).join(link, name="Al")).status_code == 404


async def test_a_password_is_reset_while_the_server_runs(tmp_path):
    def reset(email):
        return deskhand("reset-password", KITCHEN, "--data", tmp_path, "--email", email)

    async with served(KITCHEN, "--data", tmp_path) as host:
        ada = await first_admin(host)
        assert "Nobody on the team" in reset("who@shop.example").stderr
        link = reset(ada.email).stdout.strip()
        assert (await ada.get("/me")).status_code == 401
        assert (await ada.sign_in(ada.email)).status_code == 401
        assert (await ada.join(link, "another good password")).json()["name"] == "Ada"
        assert (await Browser(host).sign_in(ada.email, "another good password")).is_success


async def test_links_begin_with_the_public_url(tmp_path, monkeypatch):
    url = HttpUrl("https://help.shop.example")
    async with serving(business_site(KITCHEN, tmp_path), public_url=url) as host:
        link = await invitation(await first_admin(host))
    assert link.startswith("https://help.shop.example/console/join#")
    monkeypatch.setenv("DESKHAND_PUBLIC_URL", "https://shop.example/help")
    with pytest.raises(SetupError, match=r"DESKHAND_PUBLIC_URL.*only a scheme and a host"):
        read_environment()
