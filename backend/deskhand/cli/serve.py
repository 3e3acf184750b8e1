"""`deskhand serve`."""

import gc
import signal
import socket
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import Data, DemoName, site_for
from deskhand.cli.printing import stock_taken
from deskhand.kit.garbage import collect_as_usual

if TYPE_CHECKING:
    from deskhand.app.assembly import Deskhand
    from deskhand.app.site import Site


def serve(
    folder: Annotated[Path | None, typer.Argument(help="The business's folder.")] = None,
    demo: DemoName = None,
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    data: Data = None,
) -> None:
    """Serve the chat page and the API. With no FOLDER, serve the OutdoorGear demo."""
    import uvloop

    from deskhand.app.server import allow_many_connections, reserve

    allow_many_connections()
    site = site_for(folder, demo, data)
    with reserve(host, port) as listener:
        typer.echo(f"Starting {site.business.name}…", err=True)
        # Left to asyncio, Ctrl-C would wait for the first indexing to end.
        signal.signal(signal.SIGINT, lambda *given: signal.default_int_handler(*given))
        uvloop.run(_run(site, listener))


async def _run(site: "Site", listener: socket.socket) -> None:
    from deskhand.app.assembly import assemble
    from deskhand.app.server import Server
    from deskhand.business.environment import read_environment

    gc.freeze()  # So that no round during the start goes through the modules.
    environment = read_environment()
    async with assemble(site, environment) as deskhand:
        collect_as_usual()
        banner = _banner(site, deskhand, listener, environment.public_origin)
        await Server(deskhand, lambda: typer.echo(banner, err=True)).serve([listener])


def _banner(
    site: "Site", deskhand: "Deskhand", listener: socket.socket, public_origin: str | None
) -> str:
    from deskhand.business.storefront import HOME

    host, port = listener.getsockname()[:2]
    origin = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    storefront = f"  Shop     {origin}{HOME}, with the widget on its pages\n"
    engine = (
        f"language model {deskhand.model}, with the extractive engine as its fallback"
        if deskhand.model
        else "extractive (no language model; set DESKHAND_MODEL to use one)"
    )
    shop, problems = deskhand.turns.shop, len(deskhand.problems)
    products, articles = len(shop.catalog.products), len(shop.help.articles)
    counts = {"products": products, "articles": articles, "orders": shop.orders.count}
    warning = f"  Problems {problems} in the files; `deskhand check {site.folder}` lists them\n"
    return (
        f"\nDeskhand is serving {site.business.name}{' (demo)' if site.demo else ''}\n"
        f"  Chat     {origin}/\n"
        f"{storefront if site.storefront else ''}"
        f"  Console  {_way_in(public_origin or origin, deskhand.first_admin_token)}\n"
        f"  Engine   {engine}\n"
        f"  Loaded   {stock_taken(counts, site.business.switched_off)}\n"
        f"{warning if problems else ''}"
        f"  Data     {site.data}\n"
    )


def _way_in(origin: str, first_admin_token: str | None) -> str:
    from deskhand.identity.staff_links import link_address

    if first_admin_token is None:
        return f"{origin}/console"
    link = link_address(origin, first_admin_token)
    return f"{link}\n           Open this one-time link to become the first admin."
