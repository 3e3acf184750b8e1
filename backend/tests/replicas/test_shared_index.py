"""Replicas on one Qdrant server, for which a stand-in answers."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from deskhand.app.syncing import open_shop
from deskhand.business.environment import Environment
from tests.support.embeddings import Embeddings
from tests.support.json_server import running
from tests.support.knowledge import told
from tests.support.polling import eventually
from tests.support.qdrant import QdrantStandIn
from tests.support.replicas import replica
from tests.support.shops import UNLIMITED, write_shop

OLD = "id,name,price\n1,Desk Lamp,30\n2,Wool Rug,90\n"
NEW = "id,name,price\n1,Desk Lamp,30\n3,Glass Vase,17\n"


@pytest.fixture
def qdrant():
    with running(QdrantStandIn()) as server:
        yield server


async def found(host, question):
    return (await told(host, question)).ids_in("products")


async def test_points_stay_until_no_replica_needs_them(qdrant, postgres_url, tmp_path):
    def search_from_a_command():
        environment = Environment.model_construct(database_url=postgres_url, **settings)
        with open_shop(replace(new, data=tmp_path / "command"), environment):
            pass

    old = write_shop(tmp_path / "old", UNLIMITED, catalog=OLD)
    new = write_shop(tmp_path / "new", UNLIMITED, catalog=NEW)
    settings = {"qdrant_url": qdrant.url, "replica_timeout": 4}
    another_name = postgres_url.replace("&port", "/.&port")
    async with AsyncExitStack() as first:
        a = await first.enter_async_context(replica(old, postgres_url, **settings))
        await asyncio.to_thread(search_from_a_command)
        async with replica(new, another_name, **settings) as b:
            assert (await found(a, "any rugs?"), await found(b, "any vases?")) == (["2"], ["3"])
            assert list(qdrant.counts.values()) == [3]
            await first.aclose()
            await eventually(lambda: list(qdrant.counts.values()) == [2])
            assert await found(b, "any vases?") == ["3"]


async def test_replicas_that_start_together_embed_each_text_once(qdrant, postgres_url, tmp_path):
    async def serve():
        async with replica(site, postgres_url, qdrant_url=qdrant.url) as host:
            await both_serve.wait()
            return await found(host, "any rugs?")

    both_serve = asyncio.Barrier(2)
    with running(Embeddings()) as endpoint:
        site = write_shop(tmp_path, UNLIMITED + endpoint.settings, catalog=OLD)
        assert await asyncio.gather(serve(), serve()) == [["2"], ["2"]]
    assert json.dumps(endpoint.texts).count("Desk Lamp") == 1
