"""A business whose tools are on `club_server.py`."""

import asyncio
import os
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import httpx2

from tests.support.order_shop import ARTICLES
from tests.support.shops import write_shop

SECRETS = {"CLUB_TOKEN": "the-club-token", "CLUB_SECRET": "the-club-secret-of-32-characters"}
JOIN, BOOK, VISITS = "I want to join the club", "Book a court", "Count my gym visits"
BRANCH = "Find the nearest branch"
MEMBER = {
    "name": "Ana Lima",
    "cpf": "529.982.247-25",
    "born": "1990-03-14",
    "email": "private.ana@example.org",
    "plan": "full",
    "terms": True,
    "phone": "(415) 555-2671",
}
TENNIS = {"sport": "tennis", "hours": 2}

_HERE = Path(__file__).parent


class Club:
    """It keeps its port while its process is down, so nothing else can answer there."""

    def __init__(self, port, http):
        self.url = f"http://127.0.0.1:{port}"
        self._port, self._http, self._process = port, http, None

    async def start(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, _HERE / "club_server.py", "--port", str(self._port)),
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | SECRETS,
        )
        await self._process.stdout.readline()
        await self.calls()

    async def kill(self):
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.communicate()

    async def behave(self, mode):
        await self._http.put(f"{self.url}/mode/{mode}")

    async def calls(self):
        return (await self._http.get(f"{self.url}/calls")).json()

    async def held(self):
        await self._http.get(f"{self.url}/held")

    async def release(self):
        await self._http.post(f"{self.url}/release")

    def site(self, folder, top="", more="", timeout=30):
        settings = (_HERE.parent / "shops" / "club" / "club.toml").read_text("utf-8")
        settings = settings.replace("CLUB_URL", self.url).replace("= 30", f"= {timeout}")
        return write_shop(folder, f"{top}\n{settings}\n{more}", articles=ARTICLES)


@asynccontextmanager
async def stopped_club():
    fresh = httpx2.Limits(max_keepalive_connections=0)
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        reserved.bind(("127.0.0.1", 0))
        async with httpx2.AsyncClient(timeout=30, trust_env=False, limits=fresh) as http:
            club = Club(reserved.getsockname()[1], http)
            try:
                yield club
            finally:
                await club.kill()


@asynccontextmanager
async def running_club():
    """With its secrets in the environment."""
    async with stopped_club() as club:
        await club.start()
        with patch.dict(os.environ, SECRETS):
            yield club


async def killed_during_a_booking(host, club):
    """Kills the host's process while the club holds its call. Gives guest, card and approval."""
    guest = await host.visitor()
    action = (await guest.ask(BOOK)).action
    await club.behave("holding")
    body = guest.answer_body(action, values=TENNIS)
    approving = asyncio.create_task(guest.send(body))
    await club.held()
    host.process.kill()
    with suppress(httpx2.TransportError):
        await approving
    return guest, action, body
