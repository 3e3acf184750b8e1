"""Finds the order numbers that a request for a change gives with no "order" before them."""

import re

from deskhand.agents.reading.question import Question
from deskhand.agents.reading.wishes import wish_reader
from deskhand.agents.shop import Shop
from deskhand.business.actions import Kind

_NUMBER = re.compile(r"(?<![\w$€£.-])[0-9]{3,20}(?![\w%°]|[.,-]\d)")


def bare_numbers(question: Question, kind: Kind, shop: Shop) -> list[str]:
    """All but those in a product's name, a size, a count or an address that is being replaced."""
    cue, text = wish_reader(shop.business.language).cue, question.text
    cues = ["no_order_number", "old_address"] if kind == "change_address" else ["no_order_number"]
    spans = [match.span() for name in cues for match in cue(name).finditer(text)]
    # A count stands just before its goods: "return 100 screws".
    lead = len("0 ") if kind in ("return", "exchange") else 0
    spans += [(mention.start - lead, mention.end) for mention in question.mentions]
    return [
        number[0]
        for number in _NUMBER.finditer(text)
        if any(word.start == number.start() for word in question.words)
        and not any(start < number.end() and number.start() < end for start, end in spans)
    ]
