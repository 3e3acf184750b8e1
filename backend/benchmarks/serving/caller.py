"""Makes a journey's requests, and keeps the time of each under its route."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from string import Formatter
from typing import Any
from uuid import uuid4

import httpx2

from benchmarks.wide.business import Order, orders
from benchmarks.wide.installation import Installation
from benchmarks.wide.server import Served
from benchmarks.wide.table import expect
from benchmarks.wide.text import Writer
from deskhand.kit.database import Database

Headers = Mapping[str, str]
CONSOLE = "/api/console"


@dataclass
class Caller:
    installation: Installation
    served: Served
    database: Database
    """For what only the passing of time, or an outside service, would leave there."""
    mail: Any
    writer: Writer = field(default_factory=lambda: Writer(11))
    group: str = ""
    times: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    """Milliseconds, by group and label."""
    _used: set[str] = field(default_factory=set)

    @contextmanager
    def timing(self, label: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[self.group, label].append(1000 * (time.perf_counter() - began))

    def send(
        self, route: str, headers: Headers, body: object = None, case: str = "", **values: object
    ) -> httpx2.Response:
        """`route` is as OpenAPI gives it. Values that it has no place for go in the query."""
        method, template = route.split()
        placed = {name for _, name, _, _ in Formatter().parse(template)}
        query = {name: str(value) for name, value in values.items() if name not in placed}
        given: dict[str, Any] = {"content" if isinstance(body, bytes) else "json": body}
        with self.timing(f"{route} {case}".strip()):
            response = self.served.http.request(
                method, template.format(**values), params=query, headers=headers, **given
            )
        # The client would otherwise go on as whoever signed in last.
        self.served.http.cookies.clear()
        expect(response.is_success, f"{route} {case}: {response.text}")
        return response

    def staff(self, route: str, body: object = None, case: str = "", **values: object) -> Any:
        """An admin's request to the console. Gives its JSON, or else its text."""
        route = route.replace(" ", f" {CONSOLE}")
        response = self.send(route, self.served.as_admin, body, case, **values)
        is_json = response.content and "json" in response.headers["content-type"]
        return response.json() if is_json else response.text

    def peek(self, path: str, **query: str) -> Any:
        """Reads from the console, untimed."""
        headers = self.served.as_admin
        response = self.served.http.get(CONSOLE + path, params=query, headers=headers)
        return response.raise_for_status().json()

    def follow(self, template: str, headers: Headers, until: str, **values: str) -> None:
        """Reads an endless stream as far as a line that holds `until`."""
        url = template.format(**values)
        with (
            self.timing(f"GET {template}"),
            self.served.http.stream("GET", url, headers=headers, timeout=60) as response,
        ):
            expect(any(until in line for line in response.iter_lines()), url)

    def chat(self, headers: Headers, **body: str) -> Any:
        """Not timed: it sets the scene."""
        response = self.served.http.post("/api/chat", json=body, headers=headers)
        return response.raise_for_status().json()

    def order(self, status: str) -> Order:
        """One that no journey has used yet."""
        every = orders(self.installation.size)
        order = self.writer.choice(
            [o for o in every if o.status == status and o.id not in self._used]
        )
        self._used.add(order.id)
        return order


def unique() -> str:
    return uuid4().hex
