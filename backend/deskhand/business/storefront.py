"""The shop pages that a bundled demo can have. A real business has a site of its own."""

from urllib.parse import quote

from pydantic import BaseModel

HOME = "/shop"


class Storefront(BaseModel, frozen=True):
    headline: str
    tagline: str
    picture: str


def product_page(product_id: str) -> str:
    return f"{HOME}/products/{quote(product_id, safe='')}"
