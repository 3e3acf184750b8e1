"""Signed-in staff: `dana = await member(host)`, and then `await dana.get("/team")`."""

import re
from contextlib import asynccontextmanager
from uuid import uuid4

import httpx2

from tests.support.deskhand import Stream

PASSWORD = "correct horse battery"
FROM_THE_CONSOLE = {"X-Deskhand-Console": "1"}


class Browser:
    """Has cookies of its own. Its paths are under /api/console."""

    def __init__(self, host, headers=None):
        self._http = host.http
        self._headers = FROM_THE_CONSOLE | (headers or {})
        self.cookies = {}

    @property
    def headers(self):
        return self._headers | {"Cookie": "; ".join(map("=".join, self.cookies.items()))}

    async def call(self, method, path, body=None, **options):
        response = await self._http.request(
            method, path, json=body, headers=self.headers, **options
        )
        self.cookies |= dict(response.cookies)
        self._http.cookies = httpx2.Cookies()
        return response

    async def get(self, path, **params):
        return await self.call("GET", f"/api/console{path}", params=params or None)

    async def post(self, path, body=None, **options):
        return await self.call("POST", f"/api/console{path}", body, **options)

    async def put(self, path, body=None):
        return await self.call("PUT", f"/api/console{path}", body)

    async def patch(self, path, body=None):
        return await self.call("PATCH", f"/api/console{path}", body)

    async def delete(self, path):
        return await self.call("DELETE", f"/api/console{path}")

    @asynccontextmanager
    async def follow(self, path, after=None):
        headers = self.headers | ({} if after is None else {"Last-Event-ID": str(after)})
        async with self._http.stream("GET", f"/api/console{path}", headers=headers) as response:
            assert response.status_code == 200, await response.aread()
            yield Stream(response)

    async def sign_in(self, email, password=PASSWORD):
        return await self.call("POST", "/api/staff/sign-in", {"email": email, "password": password})

    async def join(self, link, password=PASSWORD, **details):
        body = {"token": link.rpartition("#")[2], "password": password, **details}
        response = await self.call("POST", "/api/staff/join", body)
        if response.is_success:
            vars(self).update(response.json())
        return response


async def first_admin(host):
    if not hasattr(host, "admin"):
        printed = re.search(r"/console/join#\S+", getattr(host, "banner", ""))
        link = printed[0] if printed else host.deskhand.first_admin_token
        host.admin = Browser(host)
        (await host.admin.join(link, name="Ada", email="ada@shop.example")).raise_for_status()
    return host.admin


async def invitation(admin, role="agent", email=None):
    body = {"email": email or f"{uuid4().hex}@shop.example", "role": role}
    return (await admin.post("/team/invitations", body)).raise_for_status().json()["link"]


async def member(host, name="Dana", role="agent"):
    """A new member, with their `id`, `name`, `email` and `role`."""
    browser = Browser(host)
    link = await invitation(await first_admin(host), role)
    (await browser.join(link, name=name)).raise_for_status()
    return browser
