from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from tests.support.deskhand import serving
from tests.support.exports import Exports
from tests.support.mail import mail_server
from tests.support.model_server import serve_model
from tests.support.shops import SECRET, UNLIMITED, write_shop
from tests.support.staff import first_admin
from tests.support.stocked_shops import FAKES, fill, keys_of, live_site


@pytest.fixture(scope="session")
async def opened(tmp_path_factory):
    """Gives the one server for a kind of shop, which has staff and can send mail."""
    shops = {}

    async def open_shop(kind):
        folder = tmp_path_factory.mktemp(kind)
        back = Exports(folder) if kind == "files" else stack.enter_context(FAKES[kind]())
        fill(back)
        site = write_shop(folder, UNLIMITED) if kind == "files" else live_site(folder, kind, back)
        inbox = await stack.enter_async_context(mail_server())
        settings = {"identity_secret": SECRET, **inbox.settings, **keys_of(back)}
        host = await stack.enter_async_context(serving(site, **settings))
        admin = await first_admin(host)
        return SimpleNamespace(kind=kind, back=back, host=host, inbox=inbox, admin=admin, site=site)

    async def shop_of(kind):
        shops[kind] = shops.get(kind) or await open_shop(kind)
        return shops[kind]

    async with AsyncExitStack() as stack:
        yield shop_of


@pytest.fixture(params=["files", *FAKES])
async def shop(request, opened):
    return await opened(request.param)


@pytest.fixture(params=FAKES)
async def live(request, opened):
    shop = await opened(request.param)
    yield shop
    shop.back.down_after, shop.back.ignores_filters = None, False


@pytest.fixture(scope="session", params=FAKES)
async def shop_with_model(request, tmp_path_factory):
    """A live shop that cancels orders, with a scripted model."""
    with FAKES[request.param]() as back:
        fill(back)
        site = live_site(tmp_path_factory.mktemp("s"), request.param, back, "cancel_orders = true")
        settings = {"identity_secret": SECRET, **keys_of(back)}
        async with (
            serve_model() as llm,
            serving(site, **llm.settings, **settings) as host,
        ):
            await first_admin(host)
            yield SimpleNamespace(
                kind=request.param, back=back, host=host, llm=llm, site=site, settings=settings
            )
