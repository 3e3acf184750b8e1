import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.order_shop import order_shop, order_site
from tests.support.shops import KITCHEN


@pytest.fixture
async def fresh(tmp_path):
    """A shop with no team and no conversations."""
    async with serving(business_site(KITCHEN, tmp_path / "data")) as host:
        yield host


@pytest.fixture
async def shop(tmp_path):
    """The same, with orders that can be changed."""
    async with order_shop(order_site(tmp_path)) as host:
        yield host
