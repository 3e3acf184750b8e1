"""Reads a bare "yes" to the offer of a person."""

from deskhand.agents.reading.wishes import wish_reader
from deskhand.agents.shop import Shop

_OFFERS = ("shop.offer_person", "handoff.offer")


def accepts_person(message: str, last_answer: str, shop: Shop) -> bool:
    is_yes = wish_reader(shop.business.language).cue("yes_please").fullmatch(message)
    return bool(is_yes) and last_answer.endswith(tuple(map(shop.wording.say, _OFFERS)))
