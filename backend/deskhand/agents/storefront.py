"""What the shop's page around the chat says of itself. It is trusted with nothing: it can only
point at a product in the catalogue, and none of its text reaches a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Storefront:
    url: str = ""
    product_id: str = ""
    has_cart: bool = False
