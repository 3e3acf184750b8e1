"""Files that change while the server runs."""

import gc
import json
import threading
import weakref

import pytest

from deskhand.app import indexer, watching
from deskhand.app.snapshots import snapshot_of
from tests.support.deskhand import serving
from tests.support.embeddings import Embeddings
from tests.support.json_server import running
from tests.support.knowledge import told
from tests.support.polling import eventually
from tests.support.qdrant import QdrantStandIn
from tests.support.shops import UNLIMITED, write_shop

CATALOG = "product_id,name,price\n1,Desk Lamp,40\n2,Wool Rug,90\n"
ORDERS = "order_id,email,status\n1001,ana@example.com,processing\n"


@pytest.fixture(autouse=True)
def _quick_looks(monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_LOOKS", 0.02)
    monkeypatch.setattr(indexer, "_SECONDS_BETWEEN_TRIES", 0.1)


async def comes_to(host, question, holds):
    """No turn fails on the way."""
    run = await eventually(
        lambda: told(host, question), lambda r: "RUN_ERROR" in r.types or holds(r)
    )
    assert run.last["type"] == "RUN_FINISHED"


def saying(words):
    return lambda events: words in events.text


async def test_products_articles_orders_and_intents_follow_their_files(tmp_path):
    async with serving(write_shop(tmp_path, UNLIMITED, catalog=CATALOG, orders=ORDERS)) as host:
        shopper = await host.visitor()
        assert "$90.00" in (await shopper.ask("how much is the Wool Rug?")).text
        write_shop(tmp_path, UNLIMITED, catalog="product_id,name,price\n1,Desk Lamp,45\n3,Vase,9\n")
        await comes_to(host, "any lamps?", saying("$45.00"))
        assert "$9.00" in (await told(host, "any vases?")).text
        gone = await shopper.ask("is it in stock?")
        assert (gone.last["type"], gone.ids_in("products")) == ("RUN_FINISHED", [])

        (tmp_path / "articles").mkdir()
        (tmp_path / "articles/returns.md").write_text("# Returns\nReturn anything within 45 days.")
        await comes_to(host, "what is your return policy?", saying("45 days"))
        assert (await shopper.get("/api/articles/returns")).json()["title"] == "Returns"
        (tmp_path / "articles/returns.md").unlink()
        await comes_to(host, "what is your return policy?", saying("couldn't find"))

        write_shop(tmp_path, UNLIMITED, orders=ORDERS.replace("processing", "shipped"))
        await comes_to(host, "where is order 1001, ana@example.com", saying("has shipped"))

        phrases = ["book a fitting", "book an appointment", "can I book a visit"]
        (tmp_path / "intents.csv").write_text(
            "text,intent\n" + "".join(f"{phrase},booking\n" for phrase in phrases)
        )
        await comes_to(host, "book an appointment", lambda e: e.state["intent"] == "booking")


async def test_a_broken_file_holds_up_no_other(tmp_path):
    async with serving(write_shop(tmp_path, UNLIMITED, catalog=CATALOG, orders=ORDERS)) as host:
        (tmp_path / "intents.csv").write_text("broken")
        (tmp_path / "orders/more.csv").write_text("broken")
        write_shop(
            tmp_path, UNLIMITED, catalog="broken", orders=ORDERS.replace("processing", "shipped")
        )
        await comes_to(host, "where is order 1001, ana@example.com", saying("has shipped"))
        assert "$90.00" in (await told(host, "any rugs?")).text


async def test_a_new_export_gives_a_guesser_no_new_tries(tmp_path):
    async with serving(write_shop(tmp_path, UNLIMITED, catalog=CATALOG, orders=ORDERS)) as host:
        guesser = await host.visitor()
        for number in range(5):
            await guesser.ask(f"where is order 1001, guess{number}@example.com")
        write_shop(tmp_path, UNLIMITED, orders=ORDERS.replace("processing", "shipped"))
        await comes_to(host, "where is order 1001, ana@example.com", saying("has shipped"))
        assert "too many" in (await guesser.ask("where is order 1001, ana@example.com")).text


async def test_prices_change_while_the_embedder_is_down_and_the_index_catches_up(tmp_path):
    with running(Embeddings()) as endpoint:
        settings = UNLIMITED + endpoint.settings
        async with serving(write_shop(tmp_path, settings, catalog=CATALOG)) as host:
            endpoint.status = 400
            article = {"id": "r", "title": "Returns", "content": "Return anything within 45 days."}
            changed = CATALOG.replace("40", "45")
            write_shop(tmp_path, settings, catalog=changed, articles=json.dumps([article]))
            await comes_to(host, "any lamps?", saying("$45.00"))
            endpoint.status = None
            await comes_to(host, "what is your return policy?", saying("45 days"))


async def test_an_embedder_that_hangs_delays_no_price_and_no_draft(tmp_path, monkeypatch):
    with running(Embeddings()) as endpoint:
        settings, hang = UNLIMITED + endpoint.settings, threading.Event()
        async with serving(write_shop(tmp_path, settings, catalog=CATALOG)) as host:
            reply = endpoint.reply
            monkeypatch.setattr(
                endpoint,
                "reply",
                lambda *a: ("Vase" not in a[2]["input"] or hang.wait()) and reply(*a),
            )
            changed = "id,name,price,status\n1,Desk Lamp,45,\n2,Wool Rug,90,draft\n3,Vase,9,\n"
            write_shop(tmp_path, settings, catalog=changed)
            try:
                await comes_to(host, "any lamps?", saying("$45.00"))
                assert (await told(host, "any rugs?")).ids_in("products") == []
            finally:
                hang.set()


async def test_a_qdrant_server_that_comes_back_empty_is_filled_again(tmp_path):
    with running(QdrantStandIn()) as qdrant:
        site = write_shop(tmp_path, UNLIMITED, catalog=CATALOG)
        async with serving(site, qdrant_url=qdrant.url) as host:
            [name] = qdrant.counts
            qdrant.local.delete_collection(name)
            assert (await told(host, "any lamps?")).last["code"] == "search_unavailable"
            await eventually(lambda: qdrant.counts == {name: 2})


async def test_a_removed_product_keeps_its_place_in_a_list_and_its_shop_is_freed(tmp_path):
    lamps = "id,name,price\n1,Wall Lamp,10\n2,Desk Lamp,20\n3,Floor Lamp,30\n"
    async with serving(write_shop(tmp_path, UNLIMITED, catalog=lamps)) as host:
        first = weakref.ref(host.deskhand.turns.shop.catalog)
        shopper = await host.visitor()
        assert (await shopper.ask("any lamps?")).ids_in("products") == ["1", "2", "3"]
        write_shop(tmp_path, UNLIMITED, catalog=lamps.replace("2,Desk Lamp,20\n", ""))
        await comes_to(host, "any lamps?", saying("2 matches"))
        assert "3" not in (await shopper.ask("how much is the second one?")).ids_in("products")
        await eventually(gc.collect, lambda _: first() is None)


def test_a_stalled_copy_or_a_missing_folder_looks_unfinished(tmp_path):
    def after(text):
        write_shop(tmp_path, catalog=text)
        return snapshot_of(tmp_path)

    whole = after(CATALOG)
    assert after(CATALOG[:-2]).looks_unfinished(whole)
    assert not after(CATALOG.partition("2,")[0]).looks_unfinished(whole)
    assert not after(CATALOG + "3,Vase,9").looks_unfinished(whole)
    (tmp_path / "catalog").rename(tmp_path / "away")
    assert snapshot_of(tmp_path).looks_unfinished(whole)
