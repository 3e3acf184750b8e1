"""`deskhand serve` for an installation, on a loopback port that it picks, and ways in."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import httpx2
import psutil
from sqlalchemy import Connection

from benchmarks.paced.servers import BenchmarkError
from benchmarks.wide.installation import IDENTITY_SECRET, Installation
from deskhand.api.console.access import CSRF_HEADER
from deskhand.identity.api_keys import SCOPES, create_key
from deskhand.identity.customers import Customer, IdentityTokens
from deskhand.identity.staff import add_member, find_account
from deskhand.identity.staff_sessions import open_session
from deskhand.kit.database import Database

ADMIN_EMAIL = "a@shop.example"
_PATIENCE_SECONDS = 1800
_IDLE_SHARE = 0.04


@dataclass(frozen=True)
class Served:
    url: str
    http: httpx2.Client
    session: str
    """An admin's, for the cookie `deskhand_session`."""
    api_key: str
    """It has every scope."""
    process: psutil.Process

    @property
    def as_admin(self) -> dict[str, str]:
        return {"Cookie": f"deskhand_session={self.session}", CSRF_HEADER: "1"}

    def as_shopper(self, customer: Customer | None = None) -> dict[str, str]:
        """The headers of a new visitor."""
        body = {"identity": identity_of(customer)} if customer else {}
        token = self.http.post("/api/visitors", json=body).raise_for_status().json()["token"]
        return {"Authorization": f"Bearer {token}"}

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def settle(self) -> None:
        """Waits until the stored history has been counted and grouped, and the server is idle."""
        while self.http.get("/api/console/insights", headers=self.as_admin).json()["isBehind"]:
            time.sleep(0.5)
        while not self.http.get("/api/console/gaps", headers=self.as_admin).json()["isComplete"]:
            continue
        while self.process.cpu_percent(interval=0.5) > 100 * _IDLE_SHARE:
            continue


def identity_of(customer: Customer) -> str:
    return IdentityTokens(IDENTITY_SECRET).sign(customer, seconds=3600)


@contextmanager
def serving(installation: Installation, **variables: str) -> Iterator[Served]:
    """With the extractive engine, unless `variables` name a model."""
    with closing(Database(installation.database_url)) as database:
        session = database.run_now(_admin_session)
        _, key = database.run_now(create_key, f"Benchmark {time.time()}", SCOPES)
    command, log = installation.command("serve", "--port", "0"), installation.data / "serve.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, env=installation.environment | variables, stderr=output
        ) as server,
    ):
        try:
            while not (announced := re.search(r"Chat +(\S+)/", log.read_text())):
                if server.poll() is not None:
                    raise BenchmarkError(f"Deskhand did not start:\n{log.read_text()}")
                time.sleep(0.02)
            url = announced[1]
            with httpx2.Client(base_url=url, timeout=_PATIENCE_SECONDS, trust_env=False) as http:
                yield Served(url, http, session, key, psutil.Process(server.pid))
        finally:
            server.terminate()


def _admin_session(db: Connection) -> str:
    account = find_account(db, ADMIN_EMAIL)
    return open_session(
        db, account.member if account else add_member(db, "a", ADMIN_EMAIL, "admin")
    )
