"""The connector."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from deskhand.commerce.live import signatures
from deskhand.commerce.live.connector import (
    Access,
    Batch,
    Cancellation,
    History,
    Listing,
    Profile,
    ShopPage,
)
from deskhand.commerce.live.http import parsed
from deskhand.commerce.live.woocommerce.api import Api
from deskhand.commerce.live.woocommerce.catalogue import Catalogue
from deskhand.commerce.live.woocommerce.checks import problems
from deskhand.commerce.live.woocommerce.pages import public_pages
from deskhand.commerce.live.woocommerce.sales import Sales
from deskhand.commerce.live.woocommerce.shapes import Currency, Subject
from deskhand.commerce.orders import Order

_CURRENCY = TypeAdapter(Currency)
# Sent unsigned when a webhook is saved.
_PING = re.compile(rb"webhook_id=\d+")


class WooCommerce:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._api = Api(access)
        self._catalogue = Catalogue(self._api)
        self._sales = Sales(self._api, access)

    async def profile(self) -> Profile:
        reply = await self._api.get_first("the currency", "data/currencies/current")
        return Profile(parsed(_CURRENCY, reply.json()).code)

    async def check(self) -> list[str]:
        return await problems(self._api, self._access.settings)

    async def products(self, since: datetime | None, cursor: str | None) -> Batch[Listing]:
        return await self._catalogue.changed(since, cursor)

    async def product_keys(self, cursor: str | None) -> Batch[str]:
        return await self._catalogue.keys(cursor)

    async def product(self, key: str) -> Listing:
        return await self._catalogue.one(key)

    async def policies(self) -> Sequence[ShopPage]:
        return ()

    async def pages(self) -> Sequence[ShopPage]:
        return await public_pages(self._api)

    async def orders_quoted_as(self, quoted: str, email: str | None) -> Sequence[Order]:
        return await self._sales.quoted_as(quoted, email)

    async def orders_of(self, customer_id: str | None, emails: Collection[str]) -> History:
        return await self._sales.of(customer_id, emails)

    async def cancel(self, order: Order) -> Cancellation:
        return await self._sales.cancel(order)

    def changed_by(self, headers: Mapping[str, str], body: bytes) -> Sequence[str]:
        if _PING.fullmatch(body):
            return ()
        signatures.verify(body, headers.get("x-wc-webhook-signature"), self._access.webhook_secret)
        if headers.get("x-wc-webhook-topic", "").startswith("product."):
            with suppress(ValidationError):
                subject = Subject.model_validate_json(body)
                return [str(subject.parent_id or subject.id)]
        return ()

    async def aclose(self) -> None:
        await self._api.aclose()
