import pytest

from tests.support.agents import calling
from tests.support.order_shop import order_shop, order_site


@pytest.fixture(scope="session")
async def shop(tmp_path_factory):
    """Nothing is approved here."""
    async with order_shop(order_site(tmp_path_factory.mktemp("agents"))) as host:
        yield host


@pytest.fixture
async def agent(shop):
    async with calling(shop) as agent:
        yield agent


@pytest.fixture
async def ana(shop, agent):
    """The same key, with her proof."""
    async with calling(shop, agent.key, "ana") as ana:
        yield ana
