import pytest

from tests.support.order_shop import order_site

CATALOG = """product_id,name,category,price
1,Linen Shirt,shirts,40
2,Wool Socks,socks,9
3,Desk Lamp,lamps,30
"""
ORDERS = """order_id,email,status,placed_on,total,item,quantity,price
1001,ana@example.com,delivered,2024-01-20,1070.10,Desk Lamp,1,30.10
1001,,,,,Linen Shirt,26,40
1002,ana@example.com,delivered,2024-03-15,27.20,Wool Socks,3,9
1003,ana@example.com,cancelled,2024-04-02,30,Desk Lamp,1,30
1004,ana@example.com,shipped,2024-05-31,,Captain's Kettle,1,55.55
1005,ana@example.com,delivered,,12,Wool Socks,1,12
2001,bo@example.com,delivered,2024-03-16,777.77,Desk Lamp,1,777.77
"""


@pytest.fixture(scope="session")
def site_with_history(tmp_path_factory):
    def write(top="", catalog=CATALOG):
        folder = tmp_path_factory.mktemp("history")
        return order_site(folder, top=top, catalog=catalog, orders=ORDERS)

    return write
