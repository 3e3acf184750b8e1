from contextlib import closing

import pytest
from hypothesis import settings

from deskhand.app.site import business_site, demo_site
from deskhand.kit.database import Database
from tests.support.deskhand import serving
from tests.support.model_server import serve_model
from tests.support.postgres import programs, running_postgres
from tests.support.programs import missing
from tests.support.shops import KITCHEN, SECRET
from tests.support.switches import StandIns, run_all_work_twice

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="put PostgreSQL in SQLite's place")
    parser.addoption("--twice", action="store_true", help="undo and repeat every transaction")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--postgres"):
        unsuited = [i for i in items if i.get_closest_marker("sqlite") or "[sqlite" in i.name]
        config.hook.pytest_deselected(items=unsuited)
        items[:] = [item for item in items if item not in unsuited]


@pytest.fixture(scope="session", autouse=True)
def switches(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("--twice"):
            run_all_work_twice(patch)
        is_on = request.config.getoption("--postgres")
        yield StandIns(request.getfixturevalue("postgres"), patch) if is_on else None


@pytest.fixture(autouse=True)
def stand_ins_dropped(request, switches):
    folder = request.getfixturevalue("tmp_path") if switches else None
    yield
    if switches:
        switches.drop_under(folder)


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
    async with serving(site, **llm.settings) as host:
        yield host


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        missing("PostgreSQL")
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop(url)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """The test runs once on each kind of database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/own.db"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened
