import pytest

from tests.support.deskhand import serving
from tests.support.mail import mail_server
from tests.support.order_shop import order_shop, order_site
from tests.support.replies import ORIGIN, closed_now
from tests.support.shops import SECRET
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


@pytest.fixture(scope="package")
async def inbox():
    async with mail_server() as inbox:
        yield inbox


@pytest.fixture(scope="package")
async def closed(inbox, tmp_path_factory):
    top = f"{closed_now()}[handoff]\nunseen_minutes = 0"
    site = order_site(tmp_path_factory.mktemp("closed"), top=top)
    async with serving(site, identity_secret=SECRET, public_url=ORIGIN, **inbox.settings) as host:
        await first_admin(host)
        yield host
