"""Checks one sentence against the evidence."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import combinations

from deskhand.guardrails.amounts import Amount, amounts_in
from deskhand.guardrails.evidence import Evidence, Subject
from deskhand.guardrails.personal_data import EMAIL

# A word that may open a claim. Whatever a check below looks for holds one of these.
CLAIM_START = re.compile(r"[\d$€£¥₹<\[\]{@&]|\w[.:][\w/]|stock|sold|[^\x00-\u024f’“”–—]", re.I)

_MARKUP = re.compile(
    r"!\[|<\||</?(?:tool|function|invoke|img|think)|\[/?(?:TOOL_CALLS?|INST)\]"
    r'|"(?:name|arguments|parameters)"\s*:',
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\]\(\s*<?([^\s)>]+)|(\b[a-z]{2,10}://[^\s<>)\]\"“”]+)"
    r"|(?<![\w@./-])((?:[a-z\d-]{1,63}\.){1,6}(?:com|net|org|io|co|shop|store|app|info|biz|xyz|uk|br)"
    r"\b(?:/[^\s<>)\]]*)?)",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(
    r"(?<![\w.,-])(?:#(\d{3,})|((?:[A-Z]{1,6}-?\d{4,}|\d{8,}|\d[A-Z\d]{9,})\b)"
    r"|(\d{1,6}\.\d\d\b)|(\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}))"
)
_PERIOD = re.compile(
    r"\b(\d{1,4})(?: ?(?:-|–|to|or) ?(\d{1,4}))?[ -](?:business |working |calendar )?"
    r"(?:days?|weeks?|months?|years?)\b",
    re.IGNORECASE,
)
_ARITHMETIC = re.compile(
    r"\b(?:total|together|combined|both|altogether|comes? to|more|less|cheaper|dearer|extra"
    r"|sav(?:e|es|ing)|difference|off|left|short|spare|two|three|four|five|pairs|\d+ ?[x×])\b",
    re.IGNORECASE,
)
_BOUND_BEFORE = re.compile(
    r"\b(?:under|below|over|above|within|than|up to|between|and|around|budget(?: of| is)?|your"
    r"|not|n['’]t)\s*$",
    re.IGNORECASE,
)
_BOUND_AFTER = re.compile(r"\s*(?:budget|limit|or (?:less|more|under))\b", re.IGNORECASE)
_STOCK = re.compile(r"\b(?:(in[ -]stock)|out[ -]of[ -]stock|sold[ -]out)\b", re.IGNORECASE)
_NEGATED = re.compile(r"(?:\bnot|n['’]t|\bno longer)(?: \w+){0,3} $", re.IGNORECASE)
_NOT_AN_ASSERTION = re.compile(
    r"\b(?:if|whether|when|once|until|none|neither|nothing|others?|alternatives?)\b|\?\W*$", re.I
)
_CONTINUES = re.compile(r"\W*(?:(?:yes|no|sadly|unfortunately)\W+)?(?:it|its|they|price)\b", re.I)
_MOST_OPERANDS = 24
_LEAD = 50


class ClaimChecker:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def fault_in(self, sentence: str, earlier: Sequence[str] = ()) -> str | None:
        """The name of the first check that fails. `earlier` sentences say what "it" is."""
        text = _as_displayed(sentence)
        if _MARKUP.search(text):
            return "markup"
        if not self._links_are_known(text):
            return "link"
        amounts = list(amounts_in(text))
        if not self._identifiers_are_known(text, amounts):
            return "identifier"
        if (said := _periods(text)) and not said <= _periods(self._evidence.known_text):
            return "period"
        if not amounts and "stock" not in text.lower() and "sold" not in text.lower():
            return None
        subjects = self._subjects(text, earlier)
        if not all(self._amount_is_sourced(text, amount, subjects) for amount in amounts):
            return "amount"
        return None if _stock_agrees(text, subjects) else "stock"

    def _subjects(self, text: str, earlier: Sequence[str]) -> list[Subject]:
        subjects = self._evidence.subjects_in(text)
        if _CONTINUES.match(text):
            for sentence in reversed(earlier):
                if named := self._evidence.subjects_in(_as_displayed(sentence)):
                    return [Subject(0, s.prices, s.stock) for s in named] + subjects
        return subjects

    def _links_are_known(self, text: str) -> bool:
        addresses = EMAIL.findall(text)
        links = ["".join(groups) for groups in _LINK.findall(text)]
        cleaned = (link.removeprefix("mailto:").rstrip(".,;:!?/") for link in links + addresses)
        return all(self._evidence.has_source_for(link) for link in cleaned)

    def _identifiers_are_known(self, text: str, amounts: Sequence[Amount]) -> bool:
        found = (
            "".join(match.groups(""))
            for match in _IDENTIFIER.finditer(text)
            if not any(amount.start <= match.start() < amount.end for amount in amounts)
        )
        evidence = self._evidence
        return all(evidence.has_source_for(code) or evidence.shopper_said(code) for code in found)

    def _amount_is_sourced(self, text: str, amount: Amount, subjects: Sequence[Subject]) -> bool:
        evidence = self._evidence
        owners = _owners(text, amount.start, subjects)
        prices = _prices(owners) if owners else evidence.product_amounts
        if amount.value in prices or amount.value in evidence.other_amounts:
            return True
        budgets = {said.value for said in amounts_in(evidence.shopper_text)}
        budgets |= {Decimal(n) for n in re.findall(r"(?<![\w.])\d{1,7}\b", evidence.shopper_text)}
        lead = text[max(0, amount.start - _LEAD) : amount.start]
        is_bound = _BOUND_BEFORE.search(lead) or _BOUND_AFTER.match(text, amount.end)
        if is_bound and amount.value in budgets | evidence.product_amounts:
            return True
        operands = _prices(subjects) if len(subjects) > 1 else evidence.product_amounts
        operands = operands | evidence.other_amounts
        return bool(_ARITHMETIC.search(text)) and amount.value in _worked_out(operands)


def _as_displayed(sentence: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(sentence))
    return re.sub(r"[*`~\\\u00ad\u200b-\u200f\u2060\ufeff]", "", text)


def _periods(text: str) -> set[str]:
    return {number for match in _PERIOD.findall(text) for number in match if number}


def _owners(text: str, position: int, subjects: Sequence[Subject]) -> Sequence[Subject]:
    """A claim is about the product named last before it."""
    before = [subject for subject in subjects if subject.position <= position]
    if not before or "respectively" in text:
        return subjects
    return [subject for subject in before if subject.position == before[-1].position]


def _prices(subjects: Iterable[Subject]) -> set[Decimal]:
    return {price for subject in subjects for price in subject.prices}


def _worked_out(operands: set[Decimal]) -> set[Decimal]:
    if len(operands) > _MOST_OPERANDS:
        return set()
    pairs = list(combinations(sorted(operands), 2))
    multiples = {operand * times for operand in operands for times in range(2, 11)}
    return (
        {a + b for a, b in pairs}
        | {b - a for a, b in pairs}
        | multiples
        | {sum(operands, Decimal())}
    )


def _stock_agrees(text: str, subjects: Sequence[Subject]) -> bool:
    if _NOT_AN_ASSERTION.search(text):
        return True
    for match in _STOCK.finditer(text):
        negated = _NEGATED.search(text[max(0, match.start() - _LEAD) : match.start()])
        claimed = bool(match[1]) != bool(negated)
        owners = _owners(text, match.end(), subjects)
        if owners and not any(claimed in owner.stock for owner in owners):
            return False
    return True
