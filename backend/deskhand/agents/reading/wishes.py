"""Reads a request to change an order. It goes by wording, since a router cannot see a "don't"."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Literal, get_args

from deskhand.agents.reading.leads import follows
from deskhand.business.actions import Kind
from deskhand.business.grammar import lenient_pattern

_LONGEST_READ = 400
_SENTENCE_END = re.compile(r"[.!?\n]")


@dataclass(frozen=True)
class Wish:
    kind: Kind
    start: int
    is_negated: bool
    """As in "don't cancel it", and in "cancel my return", which takes a request back."""
    is_wanted: bool
    """Put as a command or an "I want to", and not as a question of policy."""
    is_of_an_order: bool
    """As "cancel it" is, and "cancel culture" is not."""
    implied_by: Literal["refund", "replacement"] | None = None
    """What was asked for, where the kind itself was not named."""


class WishReader:
    def __init__(self, cues: dict[str, str]) -> None:
        self._cues = {name: lenient_pattern(pattern) for name, pattern in cues.items()}

    def cue(self, name: str) -> re.Pattern[str]:
        return self._cues[name]

    def wishes(self, text: str) -> list[Wish]:
        """The one to act on comes first."""
        if self.cue("other_things").search(text):
            return []
        is_conditional = self.cue("conditional").search(text) is not None
        found: dict[int, Wish] = {}
        for kind in get_args(Kind):
            for match in self.cue(kind).finditer(text):
                if wish := self._wish(kind, match, is_conditional=is_conditional):
                    # "Trocar o endereço" is no exchange.
                    found.setdefault(match.start(), wish)
        wishes = [wish for _, wish in sorted(found.items())]
        if not (wishes or is_conditional):
            return self._implied(text)
        if any(wish.kind == "exchange" and not wish.is_negated for wish in wishes):
            # Every exchange sends something back.
            wishes = [wish for wish in wishes if wish.kind != "return" or wish.is_wanted]
        return sorted(wishes, key=lambda wish: wish.is_negated)

    def is_command(self, text: str) -> bool:
        return any(wish.is_wanted for wish in self.wishes(text)) or self.wants_some_change(text)

    def wants_some_change(self, text: str) -> bool:
        match = self.cue("some_change").search(text)
        return match is not None and self._follows("wanted", match)

    def address_in(self, message: str, *, is_expected: bool) -> str:
        """What follows the last lead-in before a number, as in "…the address to 5 Elm Row"."""
        leads = self.cue("address_lead").finditer(message)
        starts = [0] * is_expected + [lead.end() for lead in leads]
        rests = (message[start : start + _LONGEST_READ] for start in reversed(starts))
        parts = (self.cue("address_tail").split(rest)[0] for rest in rests)
        return next((part.strip() for part in parts if any(map(str.isdigit, part))), "")

    def reason_in(self, message: str) -> str:
        lead = self.cue("reason_lead").search(message)
        return _SENTENCE_END.split(message[lead.end() :])[0].strip() if lead else ""

    def count_in(self, text: str, start: int = 0) -> str:
        """The number in "only 2 of them", as it was written."""
        match = self.cue("count").search(text, start)
        return match[match.lastindex or 0] if match else ""

    def _implied(self, text: str) -> list[Wish]:
        wish = partial(Wish, is_negated=False, is_wanted=True, is_of_an_order=True)
        if match := self.cue("refund").search(text):
            return [wish("return", match.start(), implied_by="refund")]
        match = self.cue("replacement").search(text)
        if match and not self._follows("negated", match):
            return [wish("exchange", match.start(), implied_by="replacement")]
        return []

    def _wish(self, kind: Kind, match: re.Match[str], *, is_conditional: bool) -> Wish | None:
        if kind != "change_address" and self._follows("reported", match):
            return None
        is_withdrawal = kind == "cancel" and self._precedes("a_request", match)
        is_of_goods = kind != "cancel" and self._precedes("some_goods", match)
        return Wish(
            kind,
            match.start(),
            is_negated=is_withdrawal or self._follows("negated", match),
            is_wanted=self._follows("wanted", match) and not is_conditional,
            is_of_an_order=(
                kind == "change_address"
                or is_withdrawal
                or is_of_goods
                or self._precedes("bare", match)
            ),
        )

    def _precedes(self, cue: str, match: re.Match[str]) -> bool:
        return self.cue(cue).match(match.string, match.end()) is not None

    def _follows(self, cue: str, match: re.Match[str]) -> bool:
        return follows(self.cue(cue), match.string, match.start())


@cache
def wish_reader(language: str) -> WishReader:
    source = (files("deskhand.agents.reading") / "wishes.toml").read_text("utf-8")
    return WishReader(tomllib.loads(source)[language])
