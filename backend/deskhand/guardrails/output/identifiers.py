"""Checks order, tracking and other numbers, and lengths of time."""

import re
from collections.abc import Iterator

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.figures import is_sample
from deskhand.guardrails.output.reading import stands_in
from deskhand.guardrails.output.sentence import Sentence
from deskhand.guardrails.output.sources import Source

_CODE = re.compile(
    r"(?<![\w.,-])(?:(?:[A-Z]{2,6}|(?i:ord))-\d{3,}|(?=(?:[A-Za-z]{0,20}\d){5})[A-Za-z\d]{7,})\b"
)
_DIGIT_GROUPS = re.compile(
    r"#\d{3,}|(?<![\w.,])\(?\d{1,5}(?:[ .()-]{1,2}\d{2,5}){0,6}[ .-]\d{3,4}\b(?: \d\d?\b(?! ?\w))?"
)
_INTRODUCED = re.compile(r"\b(?:\d{4,}|[A-Z]+\d+[A-Z\d]*)\b(?![ .-]\d{3})")
_LONG_NUMBER = 7
_DAYS_IN = {"weeks": 7, "months": 30, "years": 360}


def identifiers_are_known(sentence: Sentence) -> bool:
    return all(_is_known(sentence, code) for code in _codes(sentence)) and _tracking_fits(sentence)


def periods_are_known(sentence: Sentence) -> bool:
    """Spelled out, "two days" is a claim only about delivery, returns and the like."""
    if not cue("period").search(sentence.prose):
        return True
    is_policy = cue("policy").search(sentence.prose)
    said = _days_in(sentence.prose) & (_days_in(sentence.prose if is_policy else sentence.text))
    stated = "\n".join(said for source in sentence.evidence.sources for said in source.statements)
    hours = (int("".join(groups)) for groups in cue("hours").findall(stated))
    return not said or said <= _days_in(stated) | {n // 24 for n in hours if n % 24 == 0}


def _codes(sentence: Sentence) -> Iterator[re.Match[str]]:
    text = sentence.prose
    for amount in sentence.money:
        text = text[: amount.start] + "$".ljust(amount.end - amount.start) + text[amount.end :]
    if not re.search(r"\d", text):
        return
    for span, written in sentence.personal_data:
        if span.kind == "PHONE" and not cue("confirms").search(text):
            text = text.replace(written, " " * len(written))
    yield from _CODE.finditer(text)
    for groups in _DIGIT_GROUPS.finditer(text):
        if groups[0][0] == "#" or _digits(groups[0]) >= _LONG_NUMBER:
            yield groups
    for code in _INTRODUCED.finditer(text):
        lead = sentence.lead(code.start())
        if cue("reference" if code[0].isdigit() else "coupon").search(lead):
            yield code


def _is_known(sentence: Sentence, code: re.Match[str]) -> bool:
    evidence = sentence.evidence
    if _digits(code[0]) < _LONG_NUMBER and is_sample(code[0], sentence.lead(code.start())):
        return True
    if any(_has(source, code[0]) for source in evidence.shops_own):
        return True
    is_typed = any(_has(source, code[0]) for source in evidence.of("shopper"))
    return is_typed and not _confirms(sentence)


def _has(source: Source, code: str) -> bool:
    return source.holds(code) if any(map(str.isalpha, code)) else source.holds_digits(code)


def _confirms(sentence: Sentence) -> bool:
    """What the shopper typed may be repeated, but not vouched for."""
    return any(sentence.affirms(*m.span()) for m in cue("confirms").finditer(sentence.prose))


def _tracking_fits(sentence: Sentence) -> bool:
    """One order's tracking number is not given as another's."""
    others = (order for order in sentence.evidence.orders.values() if order not in sentence.orders)
    own = {number for order in sentence.orders for number in order.tracking}
    foreign = {number for order in others for number in order.tracking} - own
    return not (sentence.orders and any(stands_in(number, sentence.text) for number in foreign))


def _digits(code: str) -> int:
    return sum(map(str.isdigit, code))


def _days_in(text: str) -> set[int]:
    days = set()
    for period in cue("period").findall(text):
        unit = next((n for name, n in _DAYS_IN.items() if cue(name).search(period)), 1)
        days |= {int(number) * unit for number in re.findall(r"\d+", period)}
    return days
