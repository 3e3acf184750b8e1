"""What every kind of shop is filled with, and a folder of files that can be filled likewise."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

from pydantic import SecretStr

from tests.support import fake_shopify, fake_woocommerce
from tests.support.credentials import identity_token
from tests.support.live_shop import Goods, Parcel, Purchase, Stock
from tests.support.shops import UNLIMITED, write_shop

FAKES = {"shopify": fake_shopify.running, "woocommerce": fake_woocommerce.running}
LONG_AGO = datetime.now(UTC) - timedelta(days=30)

MEDIUM, LARGE = Stock("LS-M", "40.00", 5, "M"), Stock("LS-L", "45.00", 2, "L")
SHIRT = Goods("linen-shirt", "Linen Shirt", (MEDIUM, LARGE), "Shirts", "A light shirt.")
LAMP = Goods("desk-lamp", "Desk Lamp", (Stock("DL", "30.00", 3),), "Lamps", "A brass lamp.")
DRAFT = Goods("secret-sofa", "Secret Sofa", (Stock("SS", "900.00"),), "Sofas", published=False)
A_LAMP, A_SHIRT = (LAMP, LAMP.variants[0], 1), (SHIRT, MEDIUM, 1)

ANA, BO = "ana@example.com", "bo@example.com"
_ORDER_COLUMNS = "order_id email customer_id status tracking notes item sku quantity price total"
NOTE = "Suspected of fraud"
PURCHASES = (
    Purchase("1001", ANA, (A_LAMP,), customer_id="7", internal_note=NOTE),
    Purchase("1002", ANA, (A_SHIRT,), "shipped", parcels=(Parcel("1Z999AA10123456784"),)),
    Purchase("2001", BO, (A_LAMP,), customer_id="8"),
)


def fill(shop):
    for goods in (SHIRT, LAMP, DRAFT):
        shop.put(goods, at=LONG_AGO)
    for purchase in PURCHASES:
        shop.place(purchase)
    shop.put_page("returns", "Return policy", "<p>You can return items within 30 days.</p>")
    shop.put_page("plans", "Wholesale plans", "<p>Wholesale is half price.</p>", published=False)


def live_site(folder, platform, fake, more="", top="", **files):
    table = f'[shop]\nplatform = "{platform}"\nurl = "{fake.url}"\n{more}'
    return write_shop(folder, f"{top}\n{UNLIMITED}{table}", **files)


def keys_of(fake):
    """As `serving` takes them."""
    named = fake.environment.items()
    return {name.removeprefix("DESKHAND_").lower(): SecretStr(value) for name, value in named}


def identity_of(customer_id="7", email=ANA):
    return identity_token(id=customer_id, email=email)


async def tell(host, fake, handle):
    headers, body = fake.webhook(handle)
    return await host.http.post("/api/shop/webhook", content=body, headers=headers)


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
