from datetime import date

import pytest

from deskhand.commerce.products import Product, Variant

HEADER = (
    "sku,store_view_code,product_type,name,product_online,visibility,price,qty,categories,"
    "base_image,additional_attributes,configurable_variations,configurable_variation_labels\n"
)
ROWS = """\
R-1,,simple,Rug-1,1,Not Visible Individually,40.0000,3.0000,,,"cost=11,rug_size=Small",,
R-2,,simple,Rug-2,1,Not Visible Individually,60,0,,,,,
R-2,default,simple,,,,55,,,,,,
R-3,,simple,Rug-3,2,Not Visible Individually,80,5,,,,,
R,,configurable,Rug,1,"Catalog, Search",,0,"Root,Root/Home/Rugs\\/Mats,Root/Warm, Soft",\
/r/u/rug.jpg,"manufacturer=Loom,material=Wool|Jute, washed,cost=11,supplier=Forge",\
"sku=R-1,rug_size=Small,color=Red|sku=R-2,rug_size=1,5 m,color=Red|sku=R-3,rug_size=Huge",\
color=Shade
R,fr,configurable,Tapis,,,,,,,,,
OLD,,simple,Old Mat,2,"Catalog, Search",5,1,,,,,
PART,,simple,Spare Fringe,1,Not Visible Individually,5,1,,,,,
"""


def test_an_export(read):
    imported = read(HEADER + ROWS)
    small = {"sku": "R-1", "options": {"Rug size": "Small", "Shade": "Red"}}
    large = {"sku": "R-2", "options": {"Rug size": "1,5 m", "Shade": "Red"}}
    rug = Product(
        id="R",
        name="Rug",
        category="Rugs/Mats",
        brand="Loom",
        description="Material: Wool, Jute, washed",
        tags=("Home", "Warm, Soft"),
        variants=(
            Variant(**small, price=40, in_stock=True, quantity=3),
            Variant(**large, price=55, in_stock=False, quantity=0),
        ),
    )
    assert (imported.records, imported.problems, len(imported.hidden)) == ([rug], [], 2)


def test_a_parent_whose_variants_are_bad_or_absent_is_faulty(read):
    imported = read(
        "sku,name,price,configurable_variations\n"
        'R,Rug,,"sku=R-1,size=S|sku=R-2,size=M"\nR-1,Rug-1,abc,\n'
    )
    assert imported.faulty == {"R"}
    assert imported.problems == [
        'row 2: its variant "R-2" is not in the file',
        'row 3: the price "abc" is not a number',
    ]


@pytest.mark.parametrize(
    ("cells", "stock"),
    [
        ("0,0,0,0,0", {"in_stock": True}),
        ("0,1,0,1,0", {"in_stock": True}),
        ("0,0,0,1,0", {}),
        ("7,1,0,1,0", {"in_stock": True, "quantity": 7}),
        ("7,0,1,1,0", {"in_stock": False}),
        ("0,1,1,1,0", {"in_stock": False, "quantity": 0}),
        ("-2,1,1,1,1", {"in_stock": True}),
        ("0,1,1,1,2", {"delay": "backorder"}),
        ("2.5,1,1,1,0", {"in_stock": True}),
    ],
)
def test_stock(read, cells, stock):
    header = "qty,is_in_stock,manage_stock,use_config_manage_stock,allow_backorders"
    (product,) = read(f"sku,name,product_online,{header}\nM,Mat,1,{cells}\n").records
    assert product.variants == (Variant(sku="M", **stock),)


def test_a_special_price_with_dates_in_the_order_of_the_files_others(read):
    imported = read(
        "sku,name,product_online,price,special_price,special_price_to_date,created_at\n"
        'M,Mat,1,10,8,3/10/27,"1/25/27, 4:30 PM"\nN,Net,1,10,8,3/9/27,\n'
    )
    assert [product.prices for product in imported.records] == [[8], [10]]
    assert imported.stale_on == date(2027, 3, 11)


def test_a_group_offers_its_members_and_a_bundle_has_no_price_of_its_own(read):
    group, bundle = read(
        "sku,name,product_online,product_type,price,special_price,qty,associated_skus\n"
        "G,Set,1,grouped,,,0,M=1.0000\nM,Mat,1,simple,10,,2,\nB,Kit,1,bundle,,80,0,\n"
    ).records
    assert (group.options, group.prices, group.quantity) == ({"Item": ["Mat"]}, [10], 2)
    assert (bundle.prices, bundle.in_stock) == ([], None)
