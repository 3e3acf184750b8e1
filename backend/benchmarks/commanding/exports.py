"""The made-up business's products and orders, as each platform would export them."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from xml.sax.saxutils import escape

from benchmarks.wide.business import Order, Product

Row = Mapping[str, object]

_FIRST_DAY = date(2026, 1, 1)
_FULFILLMENT = {"shipped": "fulfilled", "delivered": "fulfilled", "cancelled": "restocked"}


def plain(product: Product) -> Iterator[Row]:
    own = {name: value for name, value in vars(product).items() if name != "variants"}
    yield from (own | dict(variant) for variant in product.variants)


def shopify(product: Product) -> Iterator[Row]:
    own = {"Title": product.name, "Body (HTML)": _html(product), "Vendor": product.brand}
    own |= {"Type": product.category, "Option1 Name": "Color", "Option2 Name": "Size"}
    for number, variant in enumerate(product.variants):
        yield ({} if number else own) | {
            "Handle": product.id,
            "Option1 Value": variant["color"],
            "Option2 Value": variant["size"],
            "Variant SKU": f"{product.id}-{number}",
            "Variant Inventory Qty": variant["quantity"],
            "Variant Price": product.price,
        }


def woocommerce(product: Product) -> Iterator[Row]:
    common = {"Name": product.name, "Published": 1, "Attribute 1 name": "Option"}
    own = {"Description": _html(product), "Categories": product.category, "Brands": product.brand}
    yield common | own | {"SKU": product.id, "Type": "variable"}
    for number, variant in enumerate(product.variants):
        yield common | {
            "SKU": f"{product.id}-{number}",
            "Type": "variation",
            "Parent": product.id,
            "Regular price": product.price,
            "Stock": variant["quantity"],
            "Attribute 1 value(s)": f"{variant['color']} {variant['size']}",
        }


def magento(product: Product) -> Iterator[Row]:
    common = {"name": product.name, "price": product.price, "description": _html(product)}
    children = {f"{product.id}-{n}": variant for n, variant in enumerate(product.variants)}
    for sku, variant in children.items():
        hidden = {"product_type": "simple", "visibility": "Not Visible Individually"}
        yield common | hidden | {"sku": sku, "qty": variant["quantity"]}
    options = (f"sku={sku},color={v['color']},size={v['size']}" for sku, v in children.items())
    yield common | {
        "sku": product.id,
        "product_type": "configurable",
        "categories": f"Default Category/{product.category}",
        "configurable_variations": "|".join(options),
    }


def google_items(product: Product) -> Iterator[str]:
    for number, variant in enumerate(product.variants):
        fields = {
            "id": f"{product.id}-{number}",
            "item_group_id": product.id,
            "title": product.name,
            "description": product.description,
            "price": f"{product.price} USD",
            "availability": "in_stock" if variant["quantity"] else "out_of_stock",
            "color": variant["color"],
            "size": variant["size"],
        }
        elements = (f"<g:{name}>{escape(str(text))}</g:{name}>" for name, text in fields.items())
        yield f"<item>{''.join(elements)}</item>\n"


def shopify_order(order: Order) -> Iterator[Row]:
    clock = f"{int(order.id[4:]) % 24:02}:{int(order.id[4:]) % 59:02}:00 -0500"
    own = {
        "Email": order.customer.email,
        "Financial Status": "refunded" if order.status == "refunded" else "paid",
        "Fulfillment Status": _FULFILLMENT.get(order.status, "unfulfilled"),
        "Created at": f"{_FIRST_DAY + timedelta(order.days_old)} {clock}",
        "Total": f"{sum(item.price for item in order.items):.2f}",
    }
    for number, item in enumerate(order.items):
        line = {"Lineitem name": item.name, "Lineitem quantity": 1, "Lineitem price": item.price}
        yield {"Name": order.id, **({} if number else own), **line}


def _html(product: Product) -> str:
    return "".join(f"<p>{escape(part)}</p>" for part in product.description.partition(". ")[::2])
