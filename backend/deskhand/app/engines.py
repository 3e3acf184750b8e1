"""Opens the embedder and the Qdrant collections that the settings name."""

import asyncio
import math
import os
import secrets
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import structlog

from deskhand.app.index_views import agreed_place
from deskhand.app.site import Site, cache_folder
from deskhand.app.storage import Storage
from deskhand.business.environment import Environment, revealed
from deskhand.business.settings import Search
from deskhand.kit.constants import first_value, stored_value
from deskhand.kit.database_urls import place_of
from deskhand.kit.errors import SetupError
from deskhand.knowledge.embedder import load_embedder
from deskhand.knowledge.search.edge_store import EdgeStore, copy_collections
from deskhand.knowledge.search.encoders import BuiltInEncoder, Encoder, FastembedEncoder
from deskhand.knowledge.search.errors import QdrantAwayError
from deskhand.knowledge.search.index import Engine, collection_name
from deskhand.knowledge.search.keywords import Keywords
from deskhand.knowledge.search.meanings import Meanings
from deskhand.knowledge.search.store import Store

_SECONDS_BETWEEN_TRIES = 3.0
_SECONDS_FOR_A_NEW_ADDRESS = 15.0

log = structlog.get_logger()


class Engines(NamedTuple):
    products: Engine
    articles: Engine


@contextmanager
def open_engines(site: Site, environment: Environment, storage: Storage) -> Iterator[Engines]:
    language = site.business.language
    keywords = Keywords(language)
    meanings = Meanings(
        encoder_for(site.business.search, environment), site.business.search, language
    )
    name = collection_name(meanings, language)
    with ExitStack() as stack:

        def store(kind: str) -> Store:
            if storage.own_index:
                return EdgeStore(storage.own_index / kind, name)
            if _is_on_server(site, environment, storage):
                family = f"deskhand-{_owner(storage)}-{kind}"
                return _on_server(environment, family, name)
            return _in_process(stack, site.data / "index" / kind, storage, name)

        stores = (stack.enter_context(closing(store(kind))) for kind in Engines._fields)
        yield Engines(*(Engine(each, keywords, meanings) for each in stores))


async def wait_for_qdrant(site: Site, environment: Environment, storage: Storage) -> None:
    """A server that starts during its outage begins to serve once it is back. An address that has
    never answered is more likely mistyped, and is waited for only briefly."""
    if not _is_on_server(site, environment, storage):
        return
    mark = f"qdrant_reached_{zlib.crc32(str(environment.qdrant_url).encode()):08x}"
    is_known = await storage.database.run(stored_value, mark)
    await _reach_within(math.inf if is_known else _SECONDS_FOR_A_NEW_ADDRESS, environment)
    await storage.database.run(first_value, mark, "yes")


async def _reach_within(seconds: float, environment: Environment) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return await asyncio.to_thread(reach_qdrant, environment)
        except QdrantAwayError as error:
            if time.monotonic() >= deadline:
                advice = "It has never answered at this address. Correct it, or start Qdrant."
                raise SetupError(f"{error.message} {advice}") from error
            log.warning("waiting_for_qdrant", cause=error.message)
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)


def reach_qdrant(environment: Environment) -> None:
    from deskhand.knowledge.search.server_store import collection_names, connect

    with closing(connect(str(environment.qdrant_url), revealed(environment.qdrant_api_key))) as to:
        collection_names(to)


def is_index_shared(site: Site, environment: Environment, storage: Storage) -> bool:
    """Whether replicas may be using the same collections."""
    return storage.database.is_postgres and _is_on_server(site, environment, storage)


def _is_on_server(site: Site, environment: Environment, storage: Storage) -> bool:
    return bool(environment.qdrant_url and not site.demo and not storage.own_index)


def encoder_for(settings: Search, environment: Environment) -> Encoder:
    if settings.embedder is None:
        return BuiltInEncoder(load_embedder(cache_folder()))
    if settings.embedder_url is None:
        return FastembedEncoder(settings.embedder, cache_folder())
    from deskhand.knowledge.search.endpoint import EndpointEncoder

    key = revealed(environment.embedder_api_key)
    return EndpointEncoder(str(settings.embedder_url), settings.embedder, key)


def _in_process(stack: ExitStack, parent: Path, storage: Storage, name: str) -> Store:
    if storage.is_keeper:
        return EdgeStore(parent, name)
    copy = Path(stack.enter_context(TemporaryDirectory(prefix="deskhand-"))) / parent.name
    copy_collections(parent, copy)
    return EdgeStore(copy, name)


def _on_server(environment: Environment, family: str, name: str) -> Store:
    # The client takes a second to import.
    from deskhand.knowledge.search.server_store import ServerStore, connect

    client = connect(str(environment.qdrant_url), revealed(environment.qdrant_api_key))
    return ServerStore(client, family, name)


def _owner(storage: Storage) -> str:
    """By database and its place, so that a copy of a shop never prunes the original's points."""
    database = storage.database
    own = database.run_now(first_value, "index_id", secrets.token_hex(6))
    place = place_of(database.url)
    if database.is_postgres:
        place = database.run_now(agreed_place, database.id, place)
    return f"{own}{zlib.crc32(os.fsencode(place)):08x}"
