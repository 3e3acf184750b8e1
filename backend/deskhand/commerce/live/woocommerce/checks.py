"""What `deskhand check` tries. It changes nothing in the shop."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from deskhand.business.shop import ShopSettings
from deskhand.commerce.live.errors import ShopDeniedError, ShopError, ShopRefusedError
from deskhand.commerce.live.woocommerce.api import Api
from deskhand.commerce.live.woocommerce.keys import Query
from deskhand.commerce.live.woocommerce.options import options

_ONE: Query = {"per_page": 1, "_fields": "id"}


async def problems(api: Api, settings: ShopSettings) -> list[str]:
    try:
        await api.get_first("products", "products", _ONE)
    except ShopDeniedError as error:
        return [error.message]
    trials = [
        _reads_orders,
        _quotes_shown_prices,
        *([_reads_pages] if settings.pages else []),
        *([_changes_orders] if settings.cancel_orders else []),
    ]
    return [problem for trial in trials if (problem := await _problem(trial, api))]


async def _problem(trial: Callable[[Api], Awaitable[None]], api: Api) -> str | None:
    try:
        await trial(api)
    except ShopError as error:
        return error.message
    return None


async def _reads_orders(api: Api) -> None:
    await api.get("orders", "orders", _ONE)


async def _reads_pages(api: Api) -> None:
    await api.get_public("pages", "wp/v2/pages", _ONE)


async def _changes_orders(api: Api) -> None:
    """The key's permission is tested first, and then no order has the id 0."""
    with suppress(ShopRefusedError):
        await api.put("changing an order", "orders/0", {})


async def _quotes_shown_prices(api: Api) -> None:
    if (await options(api, "general")).get("calc_taxes") != "yes":
        return
    tax = await options(api, "tax")
    is_included = tax.get("prices_include_tax") == "yes"
    if is_included != (tax.get("tax_display_shop") == "incl"):
        entered, shown = ("with", "without") if is_included else ("without", "with")
        raise ShopDeniedError(
            f"Prices are entered {entered} tax and shown {shown} it, and the assistant quotes them "
            "as entered. Make the two agree in WooCommerce > Settings > Tax."
        )
