"""A small shop with a past of the caller's own making, to time one part of the console."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from benchmarks.wide.business import Size, write_business
from benchmarks.wide.installation import Installation
from benchmarks.wide.server import Served, serving
from benchmarks.wide.table import Pair, Summary, in_turn, milliseconds
from deskhand.kit.database import Database

Request = Callable[[httpx2.Client], httpx2.Response]

_SMALL = Size(products=30, articles=10, orders=30, conversations=0)


@contextmanager
def console_after(
    seed: Callable[[Database], object] = lambda _: None,
) -> Iterator[tuple[httpx2.Client, Served]]:
    """The client is an admin's, and its paths begin after `/api/console`."""
    with TemporaryDirectory() as scratch:
        installation = Installation(_SMALL, Path(scratch))
        write_business(installation.folder, _SMALL)
        installation.data.mkdir()
        with closing(Database(installation.database_url)) as database:
            seed(database)
        with serving(installation) as served:
            url, headers = f"{served.url}/api/console", served.as_admin
            with httpx2.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as http:
                yield http, served


def compared(
    requests: Mapping[str, Request],
    consoles: tuple[httpx2.Client, httpx2.Client],
    rounds: int,
    summary: Summary,
) -> dict[str, list[Pair]]:
    def timed(request: Request, http: httpx2.Client) -> float:
        return milliseconds(lambda: request(http).raise_for_status())

    small, large = consoles
    return {
        title: [in_turn(partial(timed, ask, small), partial(timed, ask, large), rounds, summary)]
        for title, ask in requests.items()
    }
