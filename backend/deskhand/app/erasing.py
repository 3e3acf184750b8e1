"""An erasure by a command, which cannot stop a server's runs and so waits for them."""

import asyncio

from deskhand.app.site import Site
from deskhand.app.storage import (
    database_url,
    is_locked_by_a_server,
    may_exist,
)
from deskhand.business.environment import Environment
from deskhand.conversations.runs import latest_run
from deskhand.kit.database import Database
from deskhand.kit.database_urls import file_of
from deskhand.kit.errors import SetupError
from deskhand.privacy.erasure import Erased, erase
from deskhand.privacy.person import Whom

_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_LOOKS = 600


def is_served(site: Site, environment: Environment) -> bool:
    """To be asked before this process opens the database."""
    url = database_url(site, environment)
    if not file_of(url):
        from deskhand.app.moving import is_used_by_others

        return is_used_by_others(url)
    return may_exist(url) and is_locked_by_a_server(site, url)


def erase_beside_server(
    database: Database, whom: Whom, *, has_server: bool, drop_open: bool
) -> Erased:
    async def wait_for(thread_id: str) -> None:
        for _ in range(_MOST_LOOKS):
            run = await database.run(latest_run, thread_id)
            if run is None or run.last_event is not None:
                return
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        raise SetupError("An answer is still being written for them. Nothing was erased.")

    return asyncio.run(erase(database, whom, wait_for if has_server else None, drop_open=drop_open))
