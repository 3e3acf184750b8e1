"""A folder of files that is filled as a fake shop is."""

import csv
import io
import json

_ORDER_COLUMNS = "order_id email customer_id status tracking notes item sku quantity price total"


class Exports:
    """Of a `FakeShop`, as much as files can do."""

    def __init__(self, folder):
        self.environment = {}
        self._folder = folder
        self._goods, self._purchases, self._pages = {}, {}, {}

    def put(self, goods, *, at=None):
        self._goods[goods.handle] = goods if goods.published else None
        self._write_catalog()

    def delete(self, handle):
        del self._goods[handle]
        self._write_catalog()

    def put_page(self, handle, title, html, *, published=True):
        if published:
            self._pages[handle] = {"id": handle, "title": title, "content": html}
        self._write("articles/pages.json", json.dumps(list(self._pages.values())))

    def place(self, purchase):
        self._purchases[purchase.number] = purchase
        rows = [_order_row(p, *line) for p in self._purchases.values() for line in p.lines]
        self._write("orders/orders.csv", _table(_ORDER_COLUMNS, rows))

    def _write_catalog(self):
        header = "product_id name category description sku size price quantity"
        rows = [
            (g.handle, g.name, g.category, g.description, v.sku, v.size, v.price, v.quantity)
            for g in filter(None, self._goods.values())
            for v in g.variants
        ]
        self._write("catalog/products.csv", _table(header, rows))

    def _write(self, name, text):
        (self._folder / name).parent.mkdir(exist_ok=True)
        (self._folder / name).write_text(text, "utf-8")


def _order_row(purchase, goods, stock, count):
    whose = purchase.number, purchase.email, purchase.customer_id
    tracking = "".join(parcel.number for parcel in purchase.parcels[:1])
    line = goods.name, stock.sku, count, stock.price, stock.price
    return *whose, purchase.status, tracking, purchase.internal_note, *line


def _table(header, rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([header.split(), *rows])
    return text.getvalue()
