from datetime import date
from xml.sax.saxutils import escape

import pytest

from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import Imported

NAMESPACE = 'xmlns:g="http://base.google.com/ns/1.0"'
APRON = {
    "item_group_id": "A",
    "link": "https://shop.example/a?b=1&c=2",
    "material": "Linen",
    "condition": "new",
    "google_product_category": "Home > Aprons",
    "price": "15.00 EUR",
    "cost_of_goods_sold": "4.00 EUR",
}
ITEMS = [
    {**APRON, "id": "A1", "title": "Apron - Size S", "size": "S", "availability": "in_stock"},
    {**APRON, "id": "A2", "title": "Apron - Size L", "size": "L", "availability": "preorder"},
]


def elements(item):
    shipping = "<g:shipping><g:price>3.00 EUR</g:price></g:shipping>"
    return "".join(f"<g:{key}>{escape(text)}</g:{key}>" for key, text in item.items()) + shipping


def rss(items):
    body = "".join(f"<item>{elements(item)}</item>" for item in items)
    return f"<rss {NAMESPACE}><channel>{body}</channel></rss>", "feed.xml"


def atom(items):
    def entry(link, **item):
        links = f'<link rel="edit" href="https://shop.example/admin"/><link href="{escape(link)}"/>'
        return f"<entry><id>urn:entry</id>{links}{elements(item)}</entry>"

    body = "".join(entry(**item) for item in items)
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {NAMESPACE}>{body}</feed>', "feed.xml"


def tabbed(items):
    return "\n".join(map("\t".join, [items[0], *(item.values() for item in items)])), "feed.txt"


@pytest.mark.parametrize("form", [rss, atom, tabbed])
def test_items_of_a_group_are_variants(read, form):
    apron = Product(
        id="A",
        name="Apron",
        category="Aprons",
        description="Material: Linen",
        tags=("Home",),
        url="https://shop.example/a?b=1&c=2",
        variants=(
            Variant(sku="A1", options={"Size": "S"}, price=15, in_stock=True),
            Variant(sku="A2", options={"Size": "L"}, price=15, delay="preorder"),
        ),
    )
    assert read(*form(ITEMS)) == Imported([apron], currencies={"EUR"})


@pytest.mark.parametrize("colors", [("", ""), ("Red", "Blue")])
def test_a_group_of_different_products_stays_apart(read, colors):
    items = [
        {"id": name, "title": f"Loom {name}", "item_group_id": "Kitchen", "color": color}
        for name, color in zip(["Apron", "Whisk"], colors, strict=True)
    ]
    assert [product.id for product in read(*rss(items)).records] == ["Apron", "Whisk"]


@pytest.mark.parametrize(
    ("period", "price", "stale_on"),
    [
        ("2027-03-10T09:00-0800/2027-03-15T15:30-0800", 8, date(2027, 3, 15)),
        ("2027-03-10T18:00Z/2027-03-15T23:59Z", 10, date(2027, 3, 11)),
        ("2027-03-01T00:00Z / 2027-03-10T11:00Z", 10, None),
        ("2027-03-01/2027-03-10", 8, date(2027, 3, 11)),
    ],
)
def test_a_sale_holds_only_within_its_period(read, period, price, stale_on):
    prices = {"price": "10 USD", "sale_price": "8 USD", "sale_price_effective_date": period}
    imported = read(*rss([{"id": "1", "title": "Whisk", **prices}]))
    assert (imported.records[0].prices, imported.stale_on) == ([price], stale_on)
