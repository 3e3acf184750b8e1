"""Several servers of one business, on one PostgreSQL."""

from contextlib import asynccontextmanager
from copy import copy
from dataclasses import replace
from uuid import uuid4

from tests.support.deskhand import serving
from tests.support.process import served
from tests.support.shops import SECRET


@asynccontextmanager
async def replica(site, url, llm=None, **settings):
    """In this process, with a data folder of its own."""
    model = llm.settings if llm else {}
    own = replace(site, data=site.data / uuid4().hex)
    async with serving(own, database_url=url, identity_secret=SECRET, **model, **settings) as host:
        yield host


def replica_process(site, url, llm=None, **variables):
    model = llm.variables if llm else {}
    shared = {"DESKHAND_DATABASE_URL": url, "DESKHAND_IDENTITY_SECRET": SECRET.get_secret_value()}
    return served(site.folder, "--data", site.data / uuid4().hex, **shared, **model, **variables)


def at(host, person):
    """The same shopper or member, whose requests reach another replica."""
    moved = copy(person)
    moved.http = moved._http = host.http
    return moved
