import json

import pytest

from tests.support.deskhand import serving
from tests.support.shops import SECRET, write_shop

CATALOG = """product_id,name,category,price,in_stock
1,Desk Lamp,Lamps,40,true
2,Floor Lamp,Lamps,120,false
3,Wool Rug,Rugs,90,true
"""
ORDERS = """order_id,email,customer_id,status,carrier,tracking_number,total,item,quantity
A-100,ana@example.com,7,shipped,UPS,1Z999AA10123456784,40,Desk Lamp,1
A-200,bo@example.com,8,processing,,,90,Wool Rug,1
"""
ARTICLES = [
    {"id": "returns", "title": "Returns", "content": "Return any item within 30 days."},
    {"id": "cuidados/lã 100%", "title": "Wool care", "content": "Vacuum a wool rug weekly."},
]


def lamp_shop(folder, settings=""):
    return write_shop(
        folder, settings, catalog=CATALOG, orders=ORDERS, articles=json.dumps(ARTICLES)
    )


@pytest.fixture
def site(tmp_path):
    return lamp_shop(tmp_path / "shop")


@pytest.fixture(scope="session")
async def lamps(tmp_path_factory):
    site = lamp_shop(tmp_path_factory.mktemp("lamps"), 'origins = ["https://shop.example"]')
    async with serving(site, identity_secret=SECRET) as host:
        yield host
