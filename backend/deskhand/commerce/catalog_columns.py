"""What each platform calls the columns of a catalogue. No map names a cost, so none is read."""

from deskhand.kit.tables import ColumnMap

PLAIN_OPTIONS = {
    "Size": ["size"],
    "Color": ["color", "colour"],
    "Material": ["material"],
    "Style": ["style"],
    "Option": ["option", "variant"],
}

PLAIN = ColumnMap(
    name="a plain catalogue",
    required=["id", "name"],
    numbers=["price", "sale_price", "compare_at_price", "quantity"],
    headers={
        "id": ["product_id", "id", "item_id", "product_code"],
        "name": ["name", "product_name", "title", "product_title"],
        "category": ["category", "product_category", "product_type"],
        "brand": ["brand", "vendor", "manufacturer"],
        "description": ["description", "product_description"],
        "tags": ["tags"],
        "url": ["url", "product_url", "link"],
        "image": ["image", "image_url", "image_link", "picture"],
        "published": ["published", "active", "visible"],
        "status": ["status", "visibility", "visibility_in_catalog"],
        "sku": ["sku"],
        "price": ["price", "regular_price", "retail_price", "unit_price"],
        "sale_price": ["sale_price"],
        "compare_at_price": ["compare_at_price", "original_price", "was_price"],
        "in_stock": ["in_stock", "available", "availability", "stock_status"],
        "quantity": ["quantity", "stock", "qty", "stock_quantity", "inventory"],
        **PLAIN_OPTIONS,
    },
)

SHOPIFY_OPTIONS = [(f"option{n}_name", f"option{n}_value") for n in (1, 2, 3)]

SHOPIFY = ColumnMap(
    name="a Shopify export",
    required=["id", "name"],
    numbers=["price", "compare_at_price", "quantity"],
    headers={
        "id": ["Handle", "URL handle"],
        "name": ["Title"],
        "category": ["Type"],
        "taxonomy": ["Product Category"],
        "brand": ["Vendor"],
        "description": ["Body (HTML)", "Description"],
        "tags": ["Tags"],
        "image": ["Image Src", "Product image URL"],
        "variant_image": ["Variant Image", "Variant image URL"],
        "published": ["Published", "Published on online store"],
        "status": ["Status"],
        "sku": ["Variant SKU", "SKU"],
        "price": ["Variant Price", "Price"],
        "compare_at_price": ["Variant Compare At Price", "Compare-at price"],
        "quantity": ["Variant Inventory Qty", "Inventory quantity"],
        "tracker": ["Variant Inventory Tracker", "Inventory tracker"],
        "inventory_policy": ["Variant Inventory Policy", "Continue selling when out of stock"],
        **{field: [field] for option in SHOPIFY_OPTIONS for field in option},
    },
)
