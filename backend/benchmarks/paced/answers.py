"""True answers about the shop, with the prices, links and citations that a gate must check."""

import re
from dataclasses import dataclass
from itertools import cycle, islice
from string import ascii_lowercase

from benchmarks.paced.shop import article_named_in, products_named_in

ANSWER_TOKENS = 200

_ADVICE = (
    " Think first about how often you will go out and how far you will carry it."
    " A lighter one is easier on long walks, while a heavier one tends to last longer."
    " Whichever you choose, let it dry before you put it away, and keep it out of the sun."
    " Tell me a little more about your plans and I can help you narrow things down."
)


@dataclass(frozen=True)
class Script:
    tokens: list[str]
    checkable_at: list[int]
    """For each token, the first with which it can be checked: in a claim, the sentence's last."""


def script(question: str, serial: int, length: int = ANSWER_TOKENS) -> Script:
    """No two are alike, so the text that a shopper received tells which reply it was."""
    tokens = _tokens(f"Hello {_name(serial)}, here is what I found for you.")
    checkable_at = list(range(len(tokens)))
    for claim in map(_tokens, _claims(question)):
        if len(tokens) + len(claim) < length:
            tokens += claim
            checkable_at += [len(tokens) - 1] * len(claim)
    tokens += [*islice(cycle(_tokens(_ADVICE)), length - len(tokens) - 1), "."]
    return Script(tokens, [*checkable_at, *range(len(checkable_at), length)])


def _claims(question: str) -> list[str]:
    if article := article_named_in(question):
        period, fee = article.content.removesuffix(".").split(". ")
        cited = f" According to our {article.title}, {period[0].lower()}{period[1:]} [1]."
        return [cited, f" {fee}.", f" You can read [the whole page]({article.url})."]
    products = products_named_in(question)
    prices = [f" The {it.name} costs ${it.price}." for it in products]
    return [*prices, f" You can see the first on [its own page]({products[0].url}) [1]."]


def _tokens(text: str) -> list[str]:
    """As a real tokenizer would, this splits a price in several."""
    return re.findall(r" ?(?:\w+|\S)", text)


def _name(serial: int) -> str:
    return "J" + "".join(ascii_lowercase[int(digit)] for digit in str(serial))
