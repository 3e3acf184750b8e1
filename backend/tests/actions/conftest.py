import pytest

from tests.support.order_shop import order_shop, order_site, sign_in


@pytest.fixture(scope="session")
async def untouched(tmp_path_factory):
    """For tests that approve nothing."""
    async with order_shop(order_site(tmp_path_factory.mktemp("untouched"))) as host:
        yield host


@pytest.fixture
async def shop(tmp_path):
    async with order_shop(order_site(tmp_path)) as host:
        yield host


@pytest.fixture
async def ana(shop):
    return await sign_in(shop)
