"""The index is damaged under a running server, or Qdrant is away when one starts."""

import asyncio
import random
import shutil
import socket
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from deskhand.app import engines, indexer, watching
from deskhand.kit.errors import SetupError
from deskhand.knowledge.search import edge_store
from deskhand.knowledge.search.errors import QdrantAwayError, SearchUnavailableError
from deskhand.knowledge.search.server_store import collection_names, connect
from deskhand.knowledge.search.store import Point
from tests.support.deskhand import serving
from tests.support.json_server import running
from tests.support.polling import eventually
from tests.support.qdrant import QdrantStandIn
from tests.support.shops import UNLIMITED, write_shop

CATALOG = "product_id,name,price\n1,Desk Lamp,40\n2,Wool Rug,90\n"


@pytest.fixture(autouse=True)
def _quick_looks(monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_LOOKS", 0.02)
    monkeypatch.setattr(indexer, "_SECONDS_BETWEEN_TRIES", 0.1)
    monkeypatch.setattr(engines, "_SECONDS_BETWEEN_TRIES", 0.05)


def overwrite(folder, files="*"):
    for path in filter(lambda path: path.is_file(), folder.rglob(files)):
        with path.open("r+b") as file:
            file.write(random.Random(0).randbytes(min(path.stat().st_size, 4096)))


async def is_quoted(host, question, price):
    return price in (await (await host.visitor()).ask(question)).text


@pytest.mark.parametrize("damage", [shutil.rmtree, overwrite])
async def test_an_index_damaged_while_serving_is_made_again(tmp_path, damage):
    site = write_shop(tmp_path, UNLIMITED, catalog=CATALOG)
    async with serving(site) as host:
        damage(site.data / "index")
        write_shop(tmp_path, UNLIMITED, catalog=f"{CATALOG}3,Glass Vase,9\n")
        with capture_logs() as lines:
            await eventually(lambda: "rebuilding" in str(lines))
        await eventually(lambda: is_quoted(host, "any vases?", "$9.00"))
        assert await is_quoted(host, "anything wool?", "$90.00")


async def test_an_index_that_is_being_made_again_is_no_empty_shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(indexer, "_SECONDS_BETWEEN_TRIES", 600)
    site = write_shop(tmp_path, UNLIMITED, catalog=CATALOG)
    async with serving(site) as host:
        index = host.deskhand.turns.shop.products.index
        shutil.rmtree(site.data / "index")
        with pytest.raises(SearchUnavailableError, match="damaged"):
            index.store.add([Point(1, [1.0] * 256, {1: 1})])
        filling = index.fill()
        next(filling)
        assert (await (await host.visitor()).ask("any rugs?")).last["code"] == "search_unavailable"
        list(filling)
        assert await is_quoted(host, "any rugs?", "$90.00")


@pytest.mark.parametrize(("files", "kept"), [("nothing", {1, 2}), ("chunk_0.mmap", set())])
def test_overwritten_vectors_are_noticed_at_the_next_start(tmp_path, files, kept):
    with closing(edge_store.EdgeStore(tmp_path / "index", "a")) as store:
        store.add([Point(1, [1.0] * 256, {1: 1}), Point(2, [0.0] * 256, {2: 1})])
    overwrite(tmp_path, files)
    with closing(edge_store.EdgeStore(tmp_path / "index", "a")) as store:
        assert store.ids() == kept


async def test_with_no_room_the_index_waits_and_prices_do_not(tmp_path, monkeypatch):
    async with serving(write_shop(tmp_path, UNLIMITED, catalog=CATALOG)) as host:
        with monkeypatch.context() as patch, capture_logs() as lines:
            patch.setattr(edge_store, "_LEAST_FREE_MB", 1 << 40)
            write_shop(
                tmp_path, UNLIMITED, catalog=f"{CATALOG.replace('90', '95')}3,Glass Vase,9\n"
            )
            await eventually(lambda: "MB free" in str(lines))
            await eventually(lambda: is_quoted(host, "anything wool?", "$95.00"))
        await eventually(lambda: is_quoted(host, "any vases?", "$9.00"))


async def test_a_start_waits_for_qdrant_but_not_for_a_wrong_key_or_address(tmp_path, monkeypatch):
    async def start_and_ask():
        async with serving(site, qdrant_url=qdrant.url) as host:
            return await is_quoted(host, "anything wool?", "$90.00")

    monkeypatch.setattr(engines, "_SECONDS_FOR_A_NEW_ADDRESS", 0)
    site = write_shop(tmp_path, catalog=CATALOG)
    with running(QdrantStandIn()) as qdrant:
        qdrant.status = 503
        with pytest.raises(SetupError, match="never answered"):
            await start_and_ask()
        qdrant.status = None
        assert await start_and_ask()
        qdrant.status = 403
        with pytest.raises(SearchUnavailableError, match="API_KEY"):
            await start_and_ask()
        qdrant.status, qdrant.headers = 503, None
        starting = asyncio.create_task(start_and_ask())
        for _ in range(2):
            await eventually(lambda: qdrant.headers or starting.done())
            qdrant.headers = None
        qdrant.status = None
        assert await starting


def test_a_closed_port_is_an_outage_too():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(QdrantAwayError):
            collection_names(connect(f"http://127.0.0.1:{reserved.getsockname()[1]}", None))
