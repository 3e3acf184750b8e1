"""Reads a request that concerns the cart."""

from typing import NamedTuple

from deskhand.agents.reading.follow_ups import asks_of_variants
from deskhand.agents.reading.question import Question
from deskhand.agents.shop import Shop
from deskhand.business.grammar import fold
from deskhand.business.vocabulary import Vocabulary
from deskhand.conversations.memory import Focus
from deskhand.guardrails.cues import NUMBERS

_LONGEST_VARIANT = 3
"""In words, as in "navy, size M"."""


class CartWish(NamedTuple):
    goods: str
    """Without the asking, so that neither a "bag" nor a count is taken to describe a product."""
    counts: dict[int, int]
    """By where each stood in `goods`."""


def cart_wish(text: str, shop: Shop) -> CartWish | None:
    cue = shop.vocabulary.cue
    asked = cue("to_cart").search(text) or cue("to_buy").search(text)
    if asked is None:
        return CartWish(text, {}) if cue("cart_contents").search(text) else None
    goods = " ".join(filter(None, asked.groups())).strip(" .!?")
    names = [range(m.start, m.end) for m in shop.lexicon.find(goods) if m.named]
    counts = {}
    for match in cue("cart_count").finditer(goods):
        (start, end), written = match.span(), fold(match[1])
        if not any(start in name for name in names):
            counts[start] = int(written) if written.isdigit() else NUMBERS[written]
            goods = goods[:start].ljust(end) + goods[end:]
    return CartWish(goods, counts)


def is_no_product(goods: Question, vocabulary: Vocabulary) -> bool:
    """A coupon or a warranty must not be taken for the product under discussion."""
    topics = vocabulary.topics - vocabulary.option_names
    return not (goods.mentions or goods.pointer) and any(w.term in topics for w in goods.core)


def is_a_choice(reply: Question, focus: Focus, shop: Shop) -> bool:
    """Whether it only picks a product or a variant, as an answer to "which one?" does."""
    cue = shop.vocabulary.cue
    if "?" in reply.text or cue("open_question").search(reply.text):
        return False
    if len(reply.text.split()) <= _LONGEST_VARIANT and asks_of_variants(reply, focus, shop):
        return True
    points = reply.mentions or reply.pointer or reply.extreme
    leads = cue("choice_lead").match(reply.text) or any(m.start == 0 for m in reply.named)
    return bool(points and leads) and all(map(reply.mentions_cover, reply.core))
