import json
import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from pydantic import SecretStr

from deskhand.agents.tools.products import SearchProducts
from deskhand.app.searches import SEARCHES
from deskhand.app.syncing import open_shop
from deskhand.business.environment import Environment
from deskhand.kit.errors import SetupError
from deskhand.knowledge.embedder import DIMENSIONS, MODEL
from tests.support.deskhand import serving
from tests.support.embeddings import Embeddings
from tests.support.json_server import running
from tests.support.qdrant import QdrantStandIn
from tests.support.shops import write_shop

CATALOG = """product_id,name,category,price,sku,size,in_stock,description
socks,Trail Socks,Socks,12,TS-S,S,yes,Thick merino wool.
socks,,,14,TS-L,L,no,
liner,Liner Socks,Socks,8,LS-1,,yes,Thin silk.
7001,Door Lock,Hardware,25,,,yes,A brass deadbolt.
7002,Lock for a Shed Door,Hardware,15,,,yes,A steel hasp.
7003,18V Cordless Drill,Tools,99,,,yes,With a 1/2 in. chuck and a spare battery.
7004,Umbrella,Travel,19,,,yes,Folds small and keeps the rain off.
"""
ARTICLES = json.dumps(
    [
        {"id": "returns", "title": "Returns", "content": "Send anything back within 30 days."},
        {"id": "hours", "title": "Opening hours", "content": "We are open on weekdays."},
    ]
)


@contextmanager
def searching(site, **settings):
    with open_shop(site, Environment.model_construct(**settings)) as shop:

        def search(text, where="products"):
            return [result["id"] for result in SEARCHES[where](shop, text, 10)]

        search.shop = shop
        yield search


@pytest.fixture
def endpoint():
    with running(Embeddings()) as service:
        yield service


@pytest.fixture
def qdrant():
    with running(QdrantStandIn()) as service:
        yield service


@pytest.fixture(scope="module", params=["defaults", "endpoint and server"])
def search(request, tmp_path_factory):
    with running(Embeddings()) as endpoint, running(QdrantStandIn()) as qdrant:
        is_remote = request.param != "defaults"
        settings = endpoint.settings if is_remote else ""
        site = write_shop(
            tmp_path_factory.mktemp("s"), settings, catalog=CATALOG, articles=ARTICLES
        )
        with searching(site, qdrant_url=qdrant.url if is_remote else None) as search:
            yield search


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("7002", "7002"),
        ("#7003", "7003"),
        ("ls-1", "liner"),
        ("price of TS-L please", "socks"),
        ("door locks", "7001"),
        ("shed lock", "7002"),
        ("cordles dril", "7003"),
        ("18 v drills", "7003"),
        ("something for rainy weather", "7004"),
    ],
)
def test_the_right_product_comes_first(search, text, first):
    assert search(text)[0] == first


@pytest.mark.parametrize("text", ["kayaks", "wedding dress", "car battery", "dog food", "zzqx"])
def test_what_is_not_sold_finds_nothing(search, text):
    assert search(text) == []


def test_articles_are_found_by_meaning_above_a_floor(search):
    assert search("can I get a refund", "articles") == ["returns"]
    assert search("volcano eruption", "articles") == []


def test_a_handle_that_is_also_a_kind_finds_the_whole_kind(search):
    assert sorted(search("socks")) == ["liner", "socks"]


def test_a_sku_finds_its_own_variant(search):
    [product] = SearchProducts(query="TS-L").search(search.shop).products
    assert (product.prices, product.in_stock) == ([14], False)


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ({"query": "lock", "max_price": 20}, ["7002"]),
        ({"query": "", "category": "hardware", "min_price": 20}, ["7001"]),
        ({"query": "wool", "category": "socks", "in_stock": True}, ["socks"]),
        ({"query": "wool socks", "in_stock": True, "min_price": 13}, []),
        ({"query": "7003", "category": "travel"}, []),
        ({"query": "drill", "category": "travel"}, []),
    ],
)
def test_filters_hold_for_the_whole_ranking(search, arguments, ids):
    assert [p.id for p in SearchProducts(**arguments).search(search.shop).ranking] == ids


def test_words_are_stemmed_in_the_business_language(tmp_path):
    articles = [
        {"id": "a", "title": "Trocas", "content": "Pagamos o frete das devoluções."},
        {"id": "b", "title": "Horário", "content": "Abrimos de segunda a sexta."},
    ]
    site = write_shop(tmp_path, 'language = "pt-BR"', articles=json.dumps(articles))
    with searching(site) as search:
        assert search("devolucao", "articles")[0] == search("pagar", "articles")[0] == "a"


def test_a_word_that_no_article_has_changes_nothing_in_portuguese(tmp_path):
    articles = [
        {"id": "a", "title": "Atendimento", "content": "O atendimento é de segunda a sexta."},
        {"id": "b", "title": "Contestação", "content": "A contestação leva dez dias."},
    ]
    site = write_shop(tmp_path, 'language = "pt-BR"', articles=json.dumps(articles))
    with searching(site) as search:
        for stray in ("", "zebra", "no Quixadá", "do iFood ontem"):
            assert search(f"atendente {stray}", "articles") == ["a"]
            assert search(f"estacionamento {stray}", "articles") == []


def test_only_what_changed_is_embedded_and_a_price_is_no_change(tmp_path, endpoint):
    def embedded_for(catalog):
        endpoint.texts.clear()
        with searching(write_shop(tmp_path, endpoint.settings, catalog=catalog)):
            return [text.partition("\n")[0] for text in endpoint.texts]

    assert len(embedded_for(CATALOG)) == 6
    assert embedded_for(CATALOG) == []
    assert embedded_for(CATALOG.replace(",99,", ",89,")) == []
    assert embedded_for(CATALOG.replace("brass", "bronze")) == ["Door Lock Hardware"]


def test_another_embedder_rebuilds_the_index(tmp_path, endpoint):
    for settings in ("", endpoint.settings, ""):
        site = write_shop(tmp_path, settings, catalog=CATALOG)
        with searching(site) as search:
            assert search("something for rainy weather") == ["7004"]
        assert len(list((site.data / "index/products").iterdir())) == 1
    assert "Umbrella Travel\nFolds small and keeps the rain off." in endpoint.texts


def test_a_fastembed_model_can_be_named(tmp_path):
    """The built-in model's files stand in for another's, so that nothing more is downloaded."""
    source = ModelSource(hf=MODEL)
    TextEmbedding.add_custom_model(
        "test/other", PoolingType.MEAN, True, source, DIMENSIONS, "onnx/model_quantized.onnx"
    )
    site = write_shop(tmp_path, '[search]\nembedder = "test/other"', catalog=CATALOG)
    with searching(site) as search:
        assert search("something for rainy weather") == ["7004"]
    [named] = (site.data / "index/products").iterdir()
    with searching(write_shop(tmp_path)):
        assert not named.exists()


def test_a_model_gets_the_prefixes_that_it_expects(tmp_path, endpoint):
    prefixes = '\nquery_prefix = "query: "\ndocument_prefix = "passage: "'
    with searching(write_shop(tmp_path, endpoint.settings + prefixes, catalog=CATALOG)) as search:
        search("drill")
    assert "query: drill" in endpoint.texts
    assert sum(text.startswith("passage: ") for text in endpoint.texts) == 6


def test_an_endpoint_gets_only_its_own_key(tmp_path, endpoint, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(name, "for-another-host")
    site = write_shop(tmp_path, endpoint.settings, catalog=CATALOG)
    with searching(site):
        assert "for-another-host" not in str(endpoint.headers)
    with searching(site, embedder_api_key=SecretStr("its-own")) as search:
        search("drill")
    assert endpoint.headers["Authorization"] == "Bearer its-own"


def test_keywords_answer_while_the_endpoint_is_down(tmp_path, endpoint):
    site = write_shop(tmp_path, endpoint.settings, catalog=CATALOG, articles=ARTICLES)
    with searching(site):
        endpoint.status = 401
    with searching(site) as search:
        assert (search("merino"), search("weekdays", "articles")) == (["socks"], ["hours"])
    with pytest.raises(SetupError, match="401; check DESKHAND_EMBEDDER_API_KEY"):  # noqa: SIM117
        with searching(replace(site, data=tmp_path / "fresh")):
            pass


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('embedder = "no/such-model"', 'no model "no/such-model".*BAAI/'),
        ('embedder_url = "http://127.0.0.1:0/v1"', "embedder_url needs embedder"),
    ],
)
def test_a_wrong_embedder_is_named(tmp_path, settings, cause):
    with (
        pytest.raises(SetupError, match=cause),
        searching(write_shop(tmp_path, f"[search]\n{settings}")),
    ):
        pass


def test_a_copy_of_a_shop_shares_a_server_and_keeps_to_its_own_points(tmp_path, qdrant):
    with searching(write_shop(tmp_path / "live", catalog=CATALOG), qdrant_url=qdrant.url):
        pass
    shutil.copytree(tmp_path / "live", tmp_path / "staging")
    for name, catalog, counts in (
        ("staging", "product_id,name\n1,Lamp\n", [1, 6]),
        ("live", CATALOG.partition("7004")[0], [1, 5]),
    ):
        with searching(write_shop(tmp_path / name, catalog=catalog), qdrant_url=qdrant.url):
            assert sorted(qdrant.counts.values()) == counts


async def test_a_failing_qdrant_server_is_an_error_and_not_an_empty_shelf(tmp_path, qdrant):
    async with serving(write_shop(tmp_path, catalog=CATALOG), qdrant_url=qdrant.url) as host:
        shopper = await host.visitor()
        qdrant.status = 503
        failed = await shopper.ask("do you sell drills?")
        assert (failed.last["type"], failed.last["code"]) == ("RUN_ERROR", "search_unavailable")
        assert "Qdrant" not in failed.raw
        qdrant.status = None
        assert "$99.00" in (await shopper.ask("do you sell drills?")).text
