import pytest
from hypothesis import settings

from deskhand.app.site import business_site, demo_site
from tests.support.deskhand import serving
from tests.support.model_server import serve_model
from tests.support.shops import KITCHEN, SECRET

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
async def demo(tmp_path_factory):
    """OutdoorGear, with no language model."""
    async with serving(demo_site("outdoorgear", tmp_path_factory.mktemp("demo"))) as host:
        yield host


@pytest.fixture(scope="session")
async def kitchen(tmp_path_factory):
    """A shop that has nothing in common with the demo."""
    site = business_site(KITCHEN, tmp_path_factory.mktemp("kitchen"))
    async with serving(site, identity_secret=SECRET) as host:
        yield host


@pytest.fixture
async def shopper(demo):
    return await demo.visitor()


@pytest.fixture
async def llm():
    async with serve_model() as server:
        yield server


@pytest.fixture
async def with_model(llm, tmp_path):
    """OutdoorGear, answered by the scripted `llm`."""
    site = demo_site("outdoorgear", tmp_path / "data")
    async with serving(site, model="scripted", openai_base_url=llm.base_url) as host:
        yield host
