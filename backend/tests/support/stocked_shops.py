"""What every kind of shop is filled with, and how a test reaches it."""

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


async def ask(shop, text, identity=None):
    """As a new shopper. The gate must have no objection to the reply."""
    run = await (await shop.host.visitor(identity)).ask(text)
    assert not [verdict for verdict in run.verdicts if verdict[0] == "output"], run.text
    return run
