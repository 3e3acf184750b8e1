"""Runs schemathesis against a server of its own, which has a little of everything in it."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.support.deskhand import serving
from tests.support.handoffs import waiting
from tests.support.mail import mail_server
from tests.support.order_shop import order_site, sign_in
from tests.support.polling import eventually
from tests.support.replies import ORIGIN, closed_now
from tests.support.shops import SECRET
from tests.support.staff import first_admin, member

_PATHS = {"shopper": "^/(?!api/(console|staff)/)", "admin": "^/api/(console|staff)/"}
# Two would end the caller's session, and the third is a stream with no end and no input.
_LEFT_OUT = (
    "DELETE /api/visitors/me",
    "POST /api/console/me/sign-out",
    "GET /api/console/inbox/changes",
)


@dataclass(frozen=True)
class Fuzzed:
    report: str
    has_passed: bool
    statuses: list[tuple[int, str]]
    """(status, operation) of each request."""


@asynccontextmanager
async def fuzzable(folder, database_url=None):
    site = order_site(folder, top=closed_now())
    async with mail_server() as inbox:
        settings = {"identity_secret": SECRET, "public_url": ORIGIN, **inbox.settings}
        async with serving(site, database_url=database_url, **settings) as host:
            admin, shopper = await first_admin(host), await sign_in(host)
            host.callers = {"admin": admin.headers, "shopper": shopper.headers}
            host.ids = await _shopper_s_ids(host, shopper) | await _console_s_ids(host)
            yield host


async def _shopper_s_ids(host, shopper):
    await shopper.ask("Do you offer gift wrapping?", run="first")
    action = (await shopper.ask("Cancel order 1001")).action
    await shopper.approve(action)
    await waiting(host, shopper)
    thread = {"thread_id": shopper.thread, "threadId": shopper.thread, "run_id": "first"}
    return thread | {"action_id": action["id"], "product_id": "1", "article_id": "r"}


async def _console_s_ids(host):
    async def gaps():
        return (await host.admin.get("/gaps")).json()["page"]["items"]

    saved = await host.admin.post("/saved-replies", {"title": "Hello", "text": "Hello!"})
    return {
        "member_id": (await member(host)).id,
        "reply_id": saved.json()["id"],
        "gap_id": (await eventually(gaps))[0]["id"],
    }


def _empty_file(folder: Path) -> Path:
    """For the hooks to note statuses in."""
    folder.mkdir()
    (folder / "statuses").touch()
    return folder / "statuses"


async def fuzz(host: Any, role: str, folder: Path, *options: str, seconds: int) -> Fuzzed:
    noted = _empty_file(folder)
    url = str(host.http.base_url.join("/openapi.json"))
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", url, *options),
        *(f"--header={name}: {value}" for name, value in host.callers[role].items()),
        *(f"--exclude-name={name}" for name in _LEFT_OUT),
        *("--include-path-regex", _PATHS[role], "--checks=not_a_server_error", "--no-shrink"),
        *("--max-redirects=0", "--request-timeout=30", "--suppress-health-check=all"),
        "--warnings=off",
        env={
            "PATH": os.environ["PATH"],
            "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py")),
            "FUZZING_IDS": json.dumps(host.ids),
        },
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        report, _ = await asyncio.wait_for(process.communicate(), seconds)
    finally:
        if process.returncode is None:
            process.kill()
    statuses = [(int(line[:3]), line[4:]) for line in noted.read_text().splitlines()]
    return Fuzzed(report.decode(), process.returncode == 0, statuses)
