import pytest

from tests.support.order_shop import order_shop, order_site
from tests.support.staff import first_admin, member


@pytest.fixture(scope="package")
async def shop(tmp_path_factory):
    """With staff who are always at work."""
    async with order_shop(order_site(tmp_path_factory.mktemp("staffed"))) as host:
        await first_admin(host)
        yield host


@pytest.fixture(scope="package")
async def dana(shop):
    return await member(shop, "Dana Reyes")


@pytest.fixture(scope="package")
async def eli(shop):
    return await member(shop, "Eli")
