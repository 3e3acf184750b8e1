import pytest

from deskhand.app import watching
from tests.support.deskhand import serving
from tests.support.polling import eventually
from tests.support.shops import UNLIMITED, write_shop
from tests.support.staff import member

CATALOG = "product_id,name,price\n1,Desk Lamp,40\n2,Wool Rug,90\n"


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_LOOKS", 0.02)
    site = write_shop(tmp_path / "shop", f'currency = "USD"\n{UNLIMITED}', catalog=CATALOG)
    (site.folder / "articles").mkdir()
    (site.folder / "articles/returns.md").write_text("# Returns\nReturn anything within 30 days.\n")
    return site


@pytest.fixture
async def host(site):
    async with serving(site) as host:
        yield host


@pytest.fixture
async def ada(host):
    return await member(host, "Ada", "admin")


@pytest.fixture
def change_file(host, site):
    """Writes a file, or removes it, and returns once the server has synced."""

    async def change(name, text):
        before = host.deskhand.turns._current
        path = site.folder / name
        path.unlink() if text is None else path.write_text(text)
        await eventually(lambda: host.deskhand.turns._current is not before)

    return change
