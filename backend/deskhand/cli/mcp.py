"""`deskhand mcp`."""

import signal
import sys
from contextlib import closing
from threading import Thread

from deskhand.cli.options import Data, DemoName, FolderOrDemo, site_for
from deskhand.kit.garbage import collect_as_usual


def mcp(folder: FolderOrDemo = None, demo: DemoName = None, data: Data = None) -> None:
    """Serve the product, help and order look-ups to an MCP client, on standard input and output."""
    import asyncio

    from deskhand.app.following import following
    from deskhand.business.environment import read_environment
    from deskhand.commerce.order_book import Asker
    from deskhand.identity.visitors import Visitor
    from deskhand.kit.telemetry.spans import open_tracer
    from deskhand.mcp_server.caller import CATALOG, ORDERS, Caller
    from deskhand.mcp_server.server import over_stdio

    site = site_for(folder, demo, data)
    # Clients stop a server this way, and the copy of the index must still be deleted.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    environment = read_environment()
    with (
        closing(open_tracer(environment.traces_endpoint)) as tracer,
        following(site, environment) as shop,
    ):
        collect_as_usual()
        # No key: whoever can run this can read the folder. Their model still gets a guest's rights.
        guest = Asker(Visitor("stdio"), "stdio")
        caller = Caller(guest, (CATALOG, ORDERS), shop.database, shop.current, tracer)
        # The SDK's wait for a line cannot be interrupted, so it is kept off the signals' thread.
        serving = Thread(
            target=asyncio.run, args=[over_stdio(caller, site.business.name)], daemon=True
        )
        serving.start()
        serving.join()
