"""Each command, as a process of its own, with a check of what it printed."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from benchmarks import DESKHAND
from benchmarks.commanding.stopwatch import Stopwatch
from benchmarks.wide.business import Order, articles, orders, products
from benchmarks.wide.installation import Installation
from benchmarks.wide.table import expect

_ORDERS_A_CASE = 1000
_GREETING = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}


@dataclass(frozen=True)
class Commands:
    installation: Installation
    stopwatch: Stopwatch

    def without_a_database(self) -> None:
        starter = str(self.installation.root / "starter")
        for arguments, printed in ((["--help"], "serve"), (["init", starter], "Wrote")):
            with self.stopwatch.timing(f"`{arguments[0]}`"):
                output = subprocess.check_output([DESKHAND, *arguments], text=True)
            expect(printed in output, output)
        self._report("guard", ["I am c1@example.com"], lambda r: r["text"] == "I am [EMAIL_1]")

    def on_the_files(self) -> None:
        """These ask the database nothing that `search` does not."""
        size = self.installation.size
        article = articles(size)[-1]
        self._report("check", [], lambda r: r["orders"] == size.orders and not r["problems"])
        self._report(
            "search --in articles",
            [article["title"]],
            lambda r: article["title"] in [found["title"] for found in r["results"]],
        )
        self._report("route", ["where is my parcel"], lambda r: r["specialist"] == "orders")

    def on_the_shop(self) -> None:
        product = products(self.installation.size)[-1]
        self._report("search", [product.name], lambda r: r["results"][0]["title"] == product.name)
        self._mcp(product.id, product.name)

    def evaluate(self) -> None:
        cases = list(map(_case, orders(self.installation.size)[::_ORDERS_A_CASE]))
        file = self.installation.root / "orders.test.json"
        file.write_text(json.dumps(cases))
        self._report("eval", ["--from", str(file)], lambda r: r["passed"] == len(cases))

    def on_the_team(self) -> None:
        key = self._report("keys create", ["--name", "A", "--scope", "a2a"], lambda r: r["secret"])
        self._report("keys list", [], lambda r: key["id"] in [each["id"] for each in r["keys"]])
        self._report("keys revoke", ["--id", key["id"]], lambda r: r["id"] == key["id"])
        self._report("requests", [], lambda r: "requests" in r)
        self._printing("reset-password", ["--email", "b@shop.example"], "/console")

    def on_a_person(self, email: str) -> None:
        whom, file = ["--email", email], self.installation.root / f"{email}.json"
        found = self._report("people find", whom, lambda r: r["conversations"])
        self._printing("people export", [*whom, "--to", str(file)], "Wrote")
        exported = json.loads(file.read_text("utf-8"))["conversations"]
        expect(len(exported) == len(found["conversations"]), exported)
        self._printing("people erase", [*whom, "--yes", "--drop-open"], "Erased")

    def on_the_database(self) -> None:
        file = self.installation.root / "backup.db.gz"
        self._printing("backup", ["--to", str(file)], "Wrote")
        self._printing("restore", ["--from", str(file), "--replace"], "Restored")
        file.unlink()
        if not self.installation.postgres_url:
            self._printing("compact", [], "Compacted")

    def move_to(self, postgres_url: str) -> Installation:
        moved = replace(self, installation=replace(self.installation, postgres_url=postgres_url))
        least = 0.99 * self.installation.size.conversations  # One person has been erased.
        moved._report("copy-to-postgres", [], lambda r: r["rows"]["threads"] > least)
        return moved.installation

    def _mcp(self, product_id: str, name: str) -> None:
        call = {"name": "check_inventory", "arguments": {"product_id": product_id}}
        command, pipe = self.installation.command("mcp"), subprocess.PIPE
        with (
            self.stopwatch.timing("`mcp`, for one look-up"),
            subprocess.Popen(
                command, stdin=pipe, stdout=pipe, text=True, env=self.installation.environment
            ) as server,
        ):
            assert server.stdin and server.stdout
            for number, asked in enumerate([("initialize", _GREETING), ("tools/call", call)]):
                request = {"jsonrpc": "2.0", "id": number, "method": asked[0], "params": asked[1]}
                print(json.dumps(request), file=server.stdin, flush=True)
                answer = server.stdout.readline()
            server.stdin.close()
        expect(name in answer, answer)

    def _report(self, name: str, arguments: list[str], is_right: Callable[[Any], object]) -> Any:
        report = json.loads(self._printing(name, [*arguments, "--json"], "{"))
        expect(is_right(report), report)
        return report

    def _printing(self, name: str, arguments: list[str], text: str) -> str:
        with self.stopwatch.timing(f"`{name}`"):
            output = self.installation.run(name, *arguments)
        expect(text in output, output)
        return output


def _case(order: Order) -> dict[str, object]:
    item = order.items[0]
    turns = [
        {"query": f"Where is order {order.id}?", "expect": {"contains": order.id}},
        {"query": f"How much is {item.id}?", "expect": {"contains": f"{item.price:,}"}},
    ]
    return {"name": order.id, "signed_in": {"id": order.customer.id}, "data": turns}
