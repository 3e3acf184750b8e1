"""Changes to a running server's files and library, each timed until it is in force."""

import time
from dataclasses import dataclass
from typing import Any

from benchmarks.commanding.stopwatch import Stopwatch
from benchmarks.wide.business import articles, orders, products
from benchmarks.wide.installation import Installation
from benchmarks.wide.server import Served
from benchmarks.wide.table import expect

_KNOWLEDGE = "/api/console/knowledge"
_MOST_SECONDS_TO_SYNC = 600


@dataclass(frozen=True)
class Changes:
    installation: Installation
    served: Served
    stopwatch: Stopwatch
    number: int
    """Which product, article and order to change."""

    def in_the_files(self) -> None:
        size = self.installation.size
        product, article = products(size)[self.number], articles(size)[self.number]
        labels = f"{product.id},{product.name},{product.category},{product.brand},"
        self._edit("One price", "catalog/products.csv", f"{labels}{product.price}", f"{labels}1.23")
        expect(self._product(product.id)["price"] == "$1.23", product)
        old, new = f"{product.id},{product.name}", f"{product.id},Quillon {product.name}"
        self._edit("One name", "catalog/products.csv", old, new)
        expect("Quillon" in self._answer(f"Do you have the Quillon {product.name}?"), product)
        old, new = (f'{article["id"]}",\n  "title": "{opening}' for opening in ("", "Revised "))
        self._edit("One article", "articles/help.json", old, new)
        expect(self._get(f"/article?id={article['id']}")["title"].startswith("Revised"), article)
        order = [each for each in orders(size) if each.status == "processing"][self.number]
        whose = f"{order.id},{order.customer.email},{order.customer.id},"
        self._edit("One order", "orders/orders.csv", f"{whose}processing", f"{whose}cancelled")
        asked = f"Where is {order.id}? I am {order.customer.email}"
        expect("cancelled" in self._answer(asked), order)

    def in_the_console(self) -> None:
        title = f"Offer {self.number}"
        with self.stopwatch.timing("Console: save an article", self.served.cpu_seconds):
            saved = self._post("/articles", json={"title": title, "content": "It is half price."})
        expect(saved["title"] == title, saved)
        catalog = (self.installation.folder / "catalog/products.csv").read_text("utf-8")
        self._upload("new prices", catalog.replace(".99,", ".49,"), "W00009", ".49")
        self._upload("new products", catalog.replace("\nW", "\nU"), "U00009", ".99")

    def _edit(self, title: str, name: str, old: str, new: str) -> None:
        file, earlier = self.installation.folder / name, self._syncs()
        text, deadline = file.read_text("utf-8"), time.monotonic() + _MOST_SECONDS_TO_SYNC
        expect(old in text, old)
        with self.stopwatch.timing(f"{title} changed in its file", self.served.cpu_seconds):
            file.write_text(text.replace(old, new), "utf-8")
            while self._syncs() == earlier:
                expect(time.monotonic() < deadline, f"{name} was never read again")
                time.sleep(0.02)

    def _syncs(self) -> int:
        return (self.installation.data / "serve.log").read_text("utf-8").count('"synced"')

    def _upload(self, what: str, catalog: str, product_id: str, cents: str) -> None:
        """It is removed again, so that no later start has it to index."""
        with self.stopwatch.timing(f"Console: preview {what}", self.served.cpu_seconds):
            file = self._post("/uploads?kind=catalog&name=all.csv", content=catalog)["file"]
        expect(file["count"] == self.installation.size.products, file)
        with self.stopwatch.timing(f"Console: confirm {what}", self.served.cpu_seconds):
            self._post(f"/uploads/{file['uploadId']}/confirm")
        expect(self._product(product_id)["price"].endswith(cents), product_id)
        self._send("DELETE", f"/uploads/{file['uploadId']}")

    def _product(self, product_id: str) -> Any:
        return self._get(f"/products?q={product_id}")["items"][0]

    def _answer(self, message: str) -> Any:
        http, shopper = self.served.http, self.served.as_shopper()
        return http.post("/api/chat", json={"message": message}, headers=shopper).json()["reply"]

    def _get(self, path: str) -> Any:
        return self._send("GET", path)

    def _post(self, path: str, **body: Any) -> Any:
        return self._send("POST", path, **body)

    def _send(self, method: str, path: str, **body: Any) -> Any:
        served = self.served
        response = served.http.request(method, _KNOWLEDGE + path, headers=served.as_admin, **body)
        expect(response.is_success, response.text)
        return response.json() if response.content else None
