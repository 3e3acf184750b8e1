"""Payment cards, with their expiry dates and security codes."""

import re
from collections.abc import Iterator

from stdnum import ean, luhn

from deskhand.guardrails.personal_data.context import (
    CURRENCY,
    after,
    before,
    names_a_reference,
    opens_a_reference,
    talk_of,
)
from deskhand.guardrails.personal_data.span import Span, compact

_GAP = r"[\s._*-]{1,3}"
_RUN = re.compile(rf"\d+(?:{_GAP}\d+)*")
# Slashes and commas also part dates and amounts, so they count only between four groups of four.
_PUNCTUATED = re.compile(r"(?<![\d/,])\d{4}(?:[/,|] ?\d{4}){3}(?!\d)")
# Tried at every group of a run, since an order number may stand right before a card number.
_AS_PRINTED = [
    re.compile(rf"(?:{layout})(?!\d)")
    for layout in (
        rf"\d{{12,19}}|\d{{4}}(?:{_GAP}\d{{4}}){{3}}|\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}",
        rf"\d{{4}}(?:{_GAP}\d{{4}}){{2}}{_GAP}\d{{3}}|\d{{4}}(?:{_GAP}\d{{4}}){{3}}{_GAP}\d{{3}}",
    )
]
_ANY_LAYOUT = [re.compile(rf"\d(?:(?:{_GAP})?\d){{{length - 1}}}(?!\d)") for length in (16, 15, 14)]
_PRICES_OR_DATES = re.compile(r"\d\.\d\d\s|\b20\d\d-\d\d-\d\d\b|\b\d\d([.-])\d\d\1(?:20)\d\d\b")
_GROUP = re.compile(r"\d+")
# Shorter card numbers exist, but look like barcodes and order numbers unless called a card.
_ISSUED = re.compile(r"(?:2[2-7]|3[58]|[4-6]\d)\d{14}(?:\d{3})?|3[47]\d{13}|3[0689]\d{12}")
_POSTAL_TRACKING = re.compile(r"(?:420\d{5}(?:\d{4})?)?9[1-5]\d{18}(?:\d{2}|\d{6})?")
_TALK = talk_of(
    "cards?|cc|visa|master(?:card)?|amex|maestro|diners|jcb|elo|hipercard|credit|debit"
    "|cart[aã]o|cr[eé]dito|d[eé]bito|cvv|cvc|exp|(?:paid|pay|paying) (?:with|by|using)|paguei com"
)

_DATE = r"(?:0?[1-9]|1[0-2]) ?[/.|-] ?(?:20)?\d\d(?![/.-]?\d)"
_CODE = rf"\d{{3,4}}(?![/.,-]?\d| \d{{4}}\b|{CURRENCY}|[^\W\d])"
_LINK = r"(?:\W{1,3}(?:is|are|number|code|date|on|of|in|[eé]|em|do|cart[aã]o)){0,3}\W{0,4}"
_BESIDE = re.compile(rf"(?:[\s,;|/-]{{1,3}}(?:{_DATE}|{_CODE})){{0,2}}")
_SECURITY_CODE = re.compile(
    r"\b(?:cv[vcn]2?|ccv|csc|security code|c[oó]d(?:igo|\.)? (?:de )?seguran[cç]a)"
    rf"{_LINK}(\d{{3,4}})(?!\d)",
    re.IGNORECASE,
)
_DETAIL = re.compile(
    r"\b(?:exp(?:ir\w+)?|valid (?:thru|through|until)|val(?:idade)?|venc\w*|code|c[oó]digo|back)"
    rf"{_LINK}({_DATE}|{_CODE})",
    re.IGNORECASE,
)


def cards(text: str) -> Iterator[Span]:
    numbers = [number for run in _RUN.finditer(text) for number in _numbers_in(run)]
    numbers += [
        Span("CARD", *match.span(), digits)
        for match in _PUNCTUATED.finditer(text)
        if luhn.is_valid(digits := re.sub(r"\D", "", match[0]))
        and _ISSUED.fullmatch(digits)
        and not names_a_reference(before(text, match.start()))
    ]
    yield from numbers
    # Without a card, an expiry date may be a coupon's.
    for pattern in (_SECURITY_CODE, _DETAIL) if numbers else (_SECURITY_CODE,):
        for match in pattern.finditer(text):
            yield Span("CARD", *match.span(1), compact(match[1]))


def _numbers_in(run: re.Match[str]) -> Iterator[Span]:
    digits, text, done = compact(run[0]), run.string, 0
    if len(digits) < 12 or _POSTAL_TRACKING.fullmatch(digits):
        return
    for group in _GROUP.finditer(text, *run.span()):
        if group.start() >= done and (number := _number_at(run, group.start())):
            details = _BESIDE.match(text, number.end())
            done = (details or number).end()
            yield Span("CARD", number.start(), done, compact(number[0]))
    if not done and 13 <= len(digits) <= 19 and _is_mistyped_card(run):
        yield Span("CARD", *run.span(), digits)


def _number_at(run: re.Match[str], start: int) -> re.Match[str] | None:
    loosely = start == run.start() and not _PRICES_OR_DATES.search(run[0])
    layouts = _AS_PRINTED + _ANY_LAYOUT if loosely else _AS_PRINTED
    matches = (layout.match(run.string, start) for layout in layouts)
    return next((match for match in matches if match and _is_card(match)), None)


def _is_card(match: re.Match[str]) -> bool:
    digits, text = compact(match[0]), match.string
    if not luhn.is_valid(digits):
        return False
    lead, rest = before(text, match.start()), after(text, match.end())
    issued = _ISSUED.fullmatch(digits) and not ean.is_valid(digits)
    if _TALK.search(lead) or _TALK.search(rest):
        return bool(issued) or not names_a_reference(lead)
    in_a_code = lead[-1:].isalpha() or rest[:1].isalpha()
    return bool(issued) and not in_a_code and not (match[0].isdigit() and opens_a_reference(lead))


def _is_mistyped_card(run: re.Match[str]) -> bool:
    """With one digit wrong, it is no less private."""
    lead = before(run.string, run.start())
    shaped = run[0][0] in "23456" and not _PRICES_OR_DATES.search(run[0])
    return shaped and bool(_TALK.search(lead)) and not names_a_reference(lead)
