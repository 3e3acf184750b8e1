"""What every store must do. Set TEST_QDRANT_URL to run it on a real Qdrant server as well."""

import math
import os
from contextlib import ExitStack, closing
from uuid import uuid4

import pytest

from deskhand.knowledge.search.edge_store import EdgeStore
from deskhand.knowledge.search.server_store import ServerStore, connect
from deskhand.knowledge.search.store import Point
from tests.support.json_server import running
from tests.support.qdrant import QdrantStandIn

REAL_SERVER = os.environ.get("TEST_QDRANT_URL")
COMMON, RARE = 7, 2**32 - 1
LARGEST_ID = 2**63 - 1
POINTS = [
    Point(1, [1.0, 0.0], {COMMON: 1.0}),
    Point(2, [3.0, 4.0], {COMMON: 2.0}),
    Point(3, [0.0, 1.0], {COMMON: 0.5}),
    Point(LARGEST_ID, [-1.0, 0.0], {RARE: 1.0}),
]


@pytest.fixture(params=["in process", "client"] + ["real server"] * bool(REAL_SERVER))
def open_store(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "in process":
            yield lambda kind="a", name="v1": closing(EdgeStore(tmp_path / kind, name))
            return
        is_real = request.param == "real server"
        url = REAL_SERVER if is_real else stack.enter_context(running(QdrantStandIn())).url
        owner = f"test-{uuid4().hex}"

        def on_server(kind="a", name="v1"):
            return closing(ServerStore(connect(url, None), f"{owner}-{kind}", name))

        yield on_server
        for kind in "ab":
            with on_server(kind, "never-made") as store:
                store.tidy()


@pytest.fixture
def store(open_store):
    with open_store() as opened:
        opened.add(POINTS)
        yield opened


def test_an_empty_store_finds_nothing(open_store):
    with open_store() as store:
        store.remove([1])
        store.tidy()
        assert (store.ids(), store.nearest([1.0, 0.0], 5), store.nearest({7: 1.0}, 5)) == (
            set(),
            {},
            {},
        )


def test_meaning_is_scored_by_cosine_best_first(store):
    found = store.nearest([2.0, 0.0], 3)
    assert list(found) == [1, 2, 3]
    assert list(found.values()) == pytest.approx([1, 0.6, 0], abs=1e-3)


def test_a_keyword_counts_for_more_the_fewer_have_it(store):
    common, rare = (math.log(1 + (4 - having + 0.5) / (having + 0.5)) for having in (3, 1))
    expected = {LARGEST_ID: rare, 2: 2 * common, 1: common, 3: common / 2}
    found = store.nearest({COMMON: 1.0, RARE: 1.0}, 10)
    assert list(found) == list(expected)
    assert found == pytest.approx(expected, rel=1e-3)
    assert store.nearest({8: 1.0}, 10) == {}


def test_a_filter_applies_before_the_limit(store):
    assert list(store.nearest([1.0, 0.0], 1, among=[3, LARGEST_ID, 99])) == [3]
    assert list(store.nearest({COMMON: 1.0}, 1, among=[3, LARGEST_ID])) == [3]


def test_changes_last(open_store):
    with open_store() as store:
        store.add(POINTS)
        store.add(POINTS[:1])
        store.remove([2, 99])
    with open_store() as store:
        assert store.ids() == {1, 3, LARGEST_ID}
        assert list(store.nearest({COMMON: 1.0}, 5)) == [1, 3]


def test_tidying_drops_only_earlier_versions_of_the_same_collection(open_store):
    for kind, name in (("a", "v1"), ("b", "v1"), ("a", "v2")):
        with open_store(kind, name) as store:
            store.add(POINTS)
            store.tidy()
    left = {}
    for kind, name in (("a", "v1"), ("b", "v1"), ("a", "v2")):
        with open_store(kind, name) as store:
            left[kind, name] = len(store.ids())
    assert left == {("a", "v1"): 0, ("b", "v1"): 4, ("a", "v2"): 4}
