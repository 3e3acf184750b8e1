"""Reads the slots of one question: products, filters, pointers, order numbers and emails."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from decimal import Decimal

from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.question import Extreme, Filters, Pointer, Slots
from deskhand.business.vocabulary import Vocabulary
from deskhand.commerce.mentions import Lexicon
from deskhand.guardrails.placeholders import PLACEHOLDER

_CODE = re.compile(
    r"(?<![\w$€£.-])(?:(#\s?|ord[-_ ]?)[a-z]{0,6}-?|([a-z]{1,6}-?))?\d{3,20}(?:-[a-z\d]{1,10}){0,4}"
    r"(?![\w%°]|[.,]\d)",
    re.IGNORECASE,
)
# Such as XPAV284CT. One in twenty has no digit, and is known only by the word before it.
CONFIRMATION = re.compile(
    r"(?<![\w$€£.@-])(?:(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{6,12}|(?=[a-z]*\d+[a-z])[a-z\d]{9})(?![\w@-])"
)
_LETTERS_TO_CONFIRM = re.compile(r"(?i:confirma\w+)(?:\W+\w+){0,2}?\W+([A-Z]{9})\b")
_ONLY_A_SHORT_NUMBER = re.compile(r"\W*(\d\d?)\W*")
_NEAR = Decimal("0.2")


class SlotReader:
    """Each slot uses up the words that it is read from, so that none is read twice."""

    def __init__(self, text: str, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._lexicon = lexicon
        self._unused = text
        self._stand_ins: list[tuple[int, int, str]] = []
        self._reserved: set[int] = set()

    def read(self, *, expecting_order: bool) -> Slots:
        email = self._email()
        whole, mentions = self._unused, self._lexicon.find(self._unused)
        self._reserve((mention.start, mention.end) for mention in mentions if mention.named)
        low, high = self._price_bounds()
        # A sum with no "under" or "over" is most likely what the shopper has to spend.
        budget = max(self._amounts("price_alone"), default=None)
        filters = Filters(low, budget if low is high is None else high, self._in_stock())
        for cue in map(self._vocabulary.cue, ("in_address", "year_or_count")):
            self._reserve(match.span() for match in cue.finditer(self._text))
        codes, cites_order = self._codes(expecting_order=expecting_order or email is not None)
        pointer, extreme = self._pointer(), self._extreme()
        for count in list(self._free(self._vocabulary.cue("compared_count"))):
            self._use(count, group=1)
        if self._unused != whole:
            mentions = self._lexicon.find(self._unused)
        words = self._vocabulary.words(self._unused)
        for mention in mentions:
            first = bisect_left(words, mention.start, key=lambda word: word.start)
            noun = mention.head(words[first:]).text
            stand_in = "NAME" if mention.named else "Acme" if mention.brand_only else noun
            self._stand_ins.append((mention.start, mention.end, stand_in))
        return Slots(
            text=self._text,
            words=tuple(words),
            mentions=tuple(mentions),
            filters=filters,
            extreme=extreme,
            pointer=pointer,
            codes=tuple(codes),
            cites_order=cites_order,
            email=email,
            shape=self._shape(),
        )

    def _email(self) -> str | None:
        email = None
        for match in self._take(PLACEHOLDER):
            is_email = match[0].startswith("[EMAIL")
            self._stand_ins.append((*match.span(), "me@example.com" if is_email else ""))
            email = match[0] if is_email else email
        return email

    def _price_bounds(self) -> tuple[Decimal | None, Decimal | None]:
        if both := self._amounts("price_between"):
            return min(both), max(both)
        if near := self._amounts("price_near"):
            return near[0] * (1 - _NEAR), near[0] * (1 + _NEAR)
        bounds: dict[bool, list[Decimal]] = {True: [], False: []}
        for cue, is_upper in (("price_max", True), ("price_min", False)):
            for match in self._take_cue(cue):
                bounds[is_upper != self._is_negated(match)] += self._numbers(match)
        return max(bounds[False], default=None), min(bounds[True], default=None)

    def _amounts(self, cue: str) -> list[Decimal]:
        return [number for match in self._take_cue(cue) for number in self._numbers(match)]

    def _in_stock(self) -> bool | None:
        for cue, in_stock in (("out_of_stock", False), ("in_stock", True)):
            if matches := self._take_cue(cue):
                return in_stock != self._is_negated(matches[0])
        return None

    def _is_negated(self, match: re.Match[str]) -> bool:
        """As in "I don't want to spend more than $200"."""
        return self._follows("negated_filter", match)

    def _follows(self, cue: str, match: re.Match[str]) -> bool:
        return follows(self._vocabulary.cue(cue), self._text, match.start())

    def _extreme(self) -> Extreme | None:
        if self._take_cue("cheapest"):
            return "cheapest"
        return "dearest" if self._take_cue("dearest") else None

    def _pointer(self) -> Pointer | None:
        points = self._vocabulary.cue("pointer").search(self._unused)
        if ordinals := self._take_cue("ordinal"):
            return Pointer(ordinals[0].start(), position=(ordinals[0].lastindex or 1) - 1)
        if last := self._take_cue("the_last"):
            return Pointer(last[0].start(), position=-1)
        if other := self._take_cue("the_other"):
            return Pointer(other[0].start(), other=True)
        several = self._vocabulary.cue("several").search(self._unused)
        return Pointer(points.start(), several=bool(several)) if points else None

    def _codes(self, *, expecting_order: bool) -> tuple[list[str], bool]:
        codes, cites_order, order = [], False, self._vocabulary.order
        for match in self._free(_CODE):
            is_order = bool(match[1]) or expecting_order or self._follows("order_number", match)
            if is_order or match[2] or cites_order:
                codes.append(match[0].replace(" ", "").upper())
                cites_order |= is_order
                self._stand_ins.append((*match.span(), f"{order} CODE" if match[1] else "CODE"))
                self._use(match)
        if not codes and (confirmation := self._confirmation(expecting_order=expecting_order)):
            return [confirmation], True
        if not codes and (short := self._short_number(expecting_order=expecting_order)):
            return [short], True
        return codes, cites_order

    def _confirmation(self, *, expecting_order: bool) -> str | None:
        mixed = self._free(CONFIRMATION)
        found = [(m, 0) for m in mixed if expecting_order or self._follows("order_number", m)]
        if not self._text.isupper():
            found += [(match, 1) for match in self._free(_LETTERS_TO_CONFIRM)]
        for match, group in found[:1]:
            self._stand_ins.append((*match.span(group), "CODE"))
            self._use(match, group)
            return match[group].upper()
        return None

    def _short_number(self, *, expecting_order: bool) -> str | None:
        alone = _ONLY_A_SHORT_NUMBER.fullmatch(self._unused) if expecting_order else None
        match = alone or next(self._free(self._vocabulary.cue("short_order")), None)
        if match:
            self._stand_ins.append((*match.span(1), "CODE"))
            self._use(match, group=1)
        return match[1] if match else None

    def _take_cue(self, name: str) -> list[re.Match[str]]:
        return self._take(self._vocabulary.cue(name))

    def _take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        matches = list(self._free(pattern))
        for match in matches:
            self._use(match)
        return matches

    def _reserve(self, spans: Iterable[tuple[int, int]]) -> None:
        """The "Max 90" of a shoe is no budget, and a postcode is no order number."""
        self._reserved.update(place for span in spans for place in range(*span))

    def _free(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for match in pattern.finditer(self._unused):
            if self._reserved.isdisjoint(range(*match.span())):
                yield match

    def _use(self, match: re.Match[str], group: int = 0) -> None:
        start, end = match.span(group)
        self._unused = self._unused[:start] + ";".ljust(end - start) + self._unused[end:]

    def _shape(self) -> str:
        shape = self._text
        for start, end, stand_in in sorted(self._stand_ins, reverse=True):
            shape = shape[:start] + stand_in + shape[end:]
        order = self._vocabulary.order
        return shape.replace(f"{order} {order}", order)

    def _numbers(self, match: re.Match[str]) -> list[Decimal]:
        return [self._vocabulary.grammar.number(written) for written in match.groups() if written]
