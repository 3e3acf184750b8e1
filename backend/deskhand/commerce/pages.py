"""Tells which product a page of the storefront shows."""

import re
from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import unquote

from deskhand.commerce.products import Product

_PATH_AND_QUERY = re.compile(r"(?:\w+://[^/?#]*)?([^?#]*)(\?[^#]*)?")
_HANDLE = re.compile(r"/products?/([^/]+)$")


class ProductPages:
    """The host is left out, since a shop has several: with "www", for staging, for a country."""

    def __init__(self, products: Mapping[str, Product]) -> None:
        self._products = products
        keys = defaultdict[str, list[str]](list)
        for product in products.values():
            for address in set(_addresses(product.url)) if product.url else ():
                keys[address].append(product.id)
        self._by_address = {at: found[0] for at, found in keys.items() if at and len(found) == 1}

    def shown_at(self, url: str) -> Product | None:
        whole, path = _addresses(url)
        handle = _HANDLE.search(path)
        key = self._by_address.get(whole) or self._by_address.get(path) or (handle and handle[1])
        return self._products.get(key or "")


def _addresses(url: str) -> tuple[str, str]:
    """With its query, and without."""
    path, query = _PATH_AND_QUERY.findall(url)[0]
    path = unquote(path).rstrip("/")
    return path + query, path
