import json
from datetime import date
from decimal import Decimal
from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.commerce.catalog_files import read_products
from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import Imported, UnreadableFileError

OLD_HEADERS = (
    "Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Status,Option1 Name,Option1 Value,"
    "Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,"
    "Variant Price,Variant Compare At Price,Cost per item,Image Src"
)
NEW_HEADERS = (
    "URL handle,Title,Description,Vendor,Type,Tags,Published on online store,Status,Option1 name,"
    "Option1 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,"
    "Price,Compare-at price,Cost per item,Product image URL"
)
SHOPIFY_ROWS = """
apron,Linen Apron,"<p>Washed
linen.</p><ul><li>Two pockets</li></ul>",Loom,Aprons,"linen, gift",true,active,Size,S,'041,\
shopify,3,deny,30.00,40.00,11.11,
apron,,,,,,,,,L,'042,shopify,-2,deny,32.00,32.00,11.11,
apron,,,,,,,,,,,,,,,,,https://cdn.example/apron.jpg
whisk,Whisk,,,,,TRUE,active,Title,Default Title,,,0,deny,8.00,,,
next,Next Year,,,,,true,draft,Title,Default Title,,,0,deny,not set,,,
old,Last Year,,,,,true,archived,Title,Default Title,,,0,deny,5.00,,,
trade,Trade Only,,,,,false,active,Size,S,,,0,deny,5.00,,,
trade,,,,,,,,,L,,,0,deny,5.00,,,
"""


def test_only_an_id_and_a_name_are_required(read):
    assert read("product_id,name\n7,Nuts &amp; Bolts", "LIST.CSV") == Imported(
        [Product(id="7", name="Nuts & Bolts", variants=(Variant(),))]
    )


def test_the_plain_form_with_optional_columns(read):
    (product,) = read(
        "product_id;name;category;brand;price;in_stock;description;tags;url;image\n"
        'A1;Kettle;kitchen;Loom;1.299,90 €;yes;"Copper.\n\nHolds 2 L.";tea, gift;'
        "javascript:go();/media/a1.png"
    ).records
    assert product == Product(
        id="A1",
        name="Kettle",
        category="kitchen",
        brand="Loom",
        description="Copper.\nHolds 2 L.",
        tags=("tea", "gift"),
        image="/media/a1.png",
        variants=(Variant(price=Decimal("1299.90"), in_stock=True),),
    )


def test_rows_with_the_same_id_are_variants(read):
    shirt, _ = read("id,name,size,colour,stock\n1,Shirt,S,Red,2\n2,Cap,,,1\n1,,M,Red,5").records
    assert shirt.options == {"Size": ["S", "M"], "Color": ["Red"]}
    assert shirt.quantity == 7


@pytest.mark.parametrize(
    ("cells", "in_stock", "quantity"),
    [
        (",", None, None),
        ("-,n/a", None, None),
        ("1,", True, None),
        ("12,", True, 12),
        ("Out_of_stock,", False, None),
        (",4.0", True, 4),
        (",-4", False, 0),
        (",in stock", True, None),
        ("yes,0", True, None),
        ("no,5", False, None),
    ],
)
def test_plain_stock(read, cells, in_stock, quantity):
    (product,) = read(f"id,name,in_stock,quantity\n1,Cap,{cells}").records
    assert product.variants == (Variant(in_stock=in_stock, quantity=quantity),)


@pytest.mark.parametrize(
    ("sale", "prices"), [("8", (8, 10)), ("0", (10, None)), ("N/A", (10, None)), ("", (10, None))]
)
def test_a_sale_price_replaces_the_price(read, sale, prices):
    (variant,) = read(f"id,name,price,sale_price\n1,Cap,10,{sale}").records[0].variants
    assert (variant.price, variant.compare_at_price) == prices


def test_each_skipped_row_is_named(read):
    imported = read(
        "id,name,price,in_stock\n1,Cap,5,yes\n2,Hat,abc,yes\n,Bag,5,yes\n3,,5,yes\n"
        "4,Tie,-5,yes\n5,Pin,5,maybe\n1,Belt,9,yes\n6,Sofa,1.200,yes\n7,Mug, large,5,yes\n"
    )
    assert [(product.id, product.prices) for product in imported.records] == [("1", [5])]
    assert imported.problems == [
        'row 3: the price "abc" is not a number',
        "row 4: the id is missing",
        "row 5: the name is missing",
        'row 6: the price "-5" is negative',
        'row 7: the in stock "maybe" is not yes, no or a number',
        'row 8: the id "1" already belongs to another product, in row 2',
        'row 9: the price "1.200" could mean 1200 or 1.200; '
        "write it with no thousands separator, or with two decimals",
        "row 10: it has more cells than the header; quote any cell that holds the separator",
    ]


def test_a_draft_stays_out_when_the_row_that_says_so_is_broken(read):
    imported = read("id,name,size,status\n1,Cap, new,S,draft\n1,Cap,M,")
    assert imported.records == []
    assert imported.problems[1] == "row 3: it belongs with row 2, which was skipped"


@pytest.mark.parametrize("headers", [OLD_HEADERS, NEW_HEADERS])
def test_a_shopify_export(read, headers):
    small = Variant(
        sku="041", options={"Size": "S"}, price=30, compare_at_price=40, in_stock=True, quantity=3
    )
    large = Variant(sku="042", options={"Size": "L"}, price=32, in_stock=False, quantity=0)
    apron = Product(
        id="apron",
        name="Linen Apron",
        category="Aprons",
        brand="Loom",
        description="Washed linen.\nTwo pockets",
        tags=("linen", "gift"),
        image="https://cdn.example/apron.jpg",
        variants=(small, large),
    )
    whisk = Product(id="whisk", name="Whisk", variants=(Variant(price=8, in_stock=True),))
    assert read(headers + SHOPIFY_ROWS) == Imported([apron, whisk], hidden=ANY)
    assert len(read(headers + SHOPIFY_ROWS).hidden) == 3


@pytest.mark.parametrize(
    ("cells", "in_stock", "quantity"),
    [
        ("shopify,-3,continue", True, None),
        ("shopify,0,TRUE", True, None),
        ("shopify,2,continue", True, 2),
        ("shopify,,deny", None, None),
        (",9,deny", True, None),
    ],
)
def test_shopify_stock(read, cells, in_stock, quantity):
    headers = "Handle,Title,Inventory tracker,Inventory quantity,Variant Inventory Policy"
    (product,) = read(f"{headers}\ncap,Cap,{cells}").records
    assert product.variants == (Variant(in_stock=in_stock, quantity=quantity),)


def test_a_bad_shopify_variant_leaves_the_others(read):
    imported = read(
        "Handle,Title,Product Category,Option1 Name,Option1 Value,Price\n"
        "ski,Ski,Sport > Skis,Title,160cm,#REF!\nski,,,,170cm,300"
    )
    (ski,) = imported.records
    assert (ski.name, ski.category, ski.options) == ("Ski", "Skis", {"Option": ["170cm"]})
    assert imported.problems == ['row 2: the price "#REF!" is not a number']


def test_an_unsupported_suffix(read):
    with pytest.raises(UnreadableFileError, match=r"\.pdf files are not supported"):
        read("product_id,name\n1,Cap", "products.pdf")


@given(st.lists(st.lists(st.text("0159.,-e$ no<>&", max_size=6), max_size=5), max_size=6))
def test_every_row_is_a_variant_or_a_problem(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any-products.csv"
    lines = [";".join([str(number % 3), *cells]) for number, cells in enumerate(rows)]
    path.write_text("\n".join(["id;name;price;in_stock;quantity", *lines, ""]))
    imported = read_products(path)
    variants = [variant for product in imported.records for variant in product.variants]
    assert len(variants) + len(imported.problems) == len(rows)
    assert all((each.price or 0) >= 0 and (each.quantity or 0) >= 0 for each in variants)


@pytest.mark.parametrize(
    "header",
    [
        "sku,name,price,cost",
        "Item,Product,Selling Price,Unit Price",
        "Item No.,Item Name,Price (EUR),Cost Price",
        "Código,Descrição,Preço de venda,Preço de custo",
        "CODIGO,PRODUTO,PRECO,CUSTO",
    ],
)
def test_ordinary_headers(read, header):
    (product,) = read(f"{header}\nA1,Cap,9.50,4.25\n").records
    assert (product.id, product.name, product.prices) == ("A1", "Cap", [Decimal("9.50")])
    assert product.description == ""
    assert "4.25" not in repr(product)


def test_a_cost_is_not_a_price(read):
    assert read("sku,name,cost\nA1,Cap,4\n").records[0].prices == []


def test_one_column_is_not_both_id_and_name(read):
    with pytest.raises(UnreadableFileError, match='lacks "product_id"'):
        read("Item,Price\nCap,5\n")


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("published", "-1"),
        ("published,active", "yes,no"),
        ("Situação", "Rascunho"),
        ("status", "Pending review"),
        ("draft", "TRUE"),
        ("status,google_product_category", "draft,Hats"),
    ],
)
def test_ways_to_withhold_a_product(read, columns, cells):
    assert read(f"id,name,{columns}\n1,Cap,{cells}\n") == Imported([], hidden={"1"})


def test_an_unknown_status_is_not_taken_for_published(read):
    imported = read("id,name,status\n1,Cap,embargoed\n2,Hat,Sold out\n")
    assert [(product.id, product.in_stock) for product in imported.records] == [("2", False)]
    assert 'row 2: the status "embargoed" is not a known word' in imported.problems[0]


def test_a_draft_variant_of_a_published_product(read):
    (cap,) = read("id,name,size,status,tags\n1,Cap,S,active,\n1,,M,draft,soon\n1,,L,,\n").records
    assert (cap.options, cap.tags) == ({"Size": ["S", "L"]}, ())


def test_a_trait_is_an_option_only_where_it_differs(read):
    cap, hat = read("id,name,material\n1,Cap,Wool\n2,Hat,Felt\n2,Hat,Straw\n").records
    assert (cap.options, cap.description) == ({}, "Material: Wool")
    assert (hat.options, hat.description) == ({"Material": ["Felt", "Straw"]}, "")


def test_what_is_untracked_or_on_its_way_is_not_sold_out(read):
    text = "id,name,size,stock,track_inventory\n1,Cap,S,0,no\n2,Hat,S,0,yes\n2,,M,backorder,yes\n"
    assert [product.in_stock for product in read(text).records] == [None, None]


@pytest.mark.parametrize(
    ("period", "price", "stale_on"),
    [
        (",", 8, None),
        ("2027-03-10,2027-03-10", 8, date(2027, 3, 11)),
        (",2027-03-10 00:00:00", 8, date(2027, 3, 11)),
        ("2027-03-01,2027-03-09", 10, None),
        ("2027-03-11,2027-03-20", 10, date(2027, 3, 11)),
        (",9999-12-31", 8, date.max),
    ],
)
def test_a_sale_holds_only_between_its_dates(read, period, price, stale_on):
    imported = read(f"id,name,price,sale_price,sale_start,sale_end\n1,Cap,10,8,{period}\n")
    assert (imported.records[0].prices, imported.stale_on) == ([price], stale_on)


def test_json_with_nested_variants(read):
    tea = {
        "id": 7,
        "title": "Green Tea",
        "categories": ["Drinks > Teas", "Gifts"],
        "tags": ["loose", "organic"],
        "images": [{"src": "https://cdn.example/w_1,h_1/tea.jpg"}, {"src": "/media/b.jpg"}],
        "details": {"cost": 1.11},
        "price": 6,
        "salePrice": 5,
        "stock": 9,
        "variants": [
            {"id": 71, "sku": "T-S", "options": {"tin": "Small"}},
            {"id": 72, "title": "Large", "price": 11.5, "stock": 0, "cost": 2.22},
            {"id": 73, "title": "Sample", "active": False},
        ],
    }
    small = Variant(sku="T-S", options={"Tin": "Small"}, price=5, compare_at_price=6, in_stock=True)
    large = Variant(options={"Option": "Large"}, price="11.5", in_stock=False, quantity=0)
    assert read(json.dumps({"products": [tea]}), "tea.json").records == [
        Product(
            id="7",
            name="Green Tea",
            category="Teas",
            tags=("loose", "organic", "Drinks", "Gifts"),
            image="https://cdn.example/w_1,h_1/tea.jpg",
            variants=(small, large),
        )
    ]
