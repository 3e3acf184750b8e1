"""Reads a request to put something in the cart."""

from typing import NamedTuple

from deskhand.agents.shop import Shop
from deskhand.business.grammar import fold
from deskhand.guardrails.cues import NUMBERS


class CartWish(NamedTuple):
    goods: str
    """Without the asking, so that neither a "bag" nor a count is taken to describe a product."""
    counts: dict[int, int]
    """By where each stood in `goods`."""


def cart_wish(text: str, shop: Shop) -> CartWish | None:
    asked = shop.vocabulary.cue("to_cart").search(text)
    if asked is None:
        return None
    goods = " ".join(filter(None, asked.groups())).strip(" .!?")
    names = [range(m.start, m.end) for m in shop.lexicon.find(goods) if m.named]
    counts = {}
    for match in shop.vocabulary.cue("cart_count").finditer(goods):
        (start, end), written = match.span(), fold(match[1])
        if not any(start in name for name in names):
            counts[start] = int(written) if written.isdigit() else NUMBERS[written]
            goods = goods[:start].ljust(end) + goods[end:]
    return CartWish(goods, counts)
