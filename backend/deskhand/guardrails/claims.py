"""The checks that a sentence must pass, and the simpler of them."""

import re
from collections.abc import Callable

from deskhand.guardrails.amounts import amounts_in
from deskhand.guardrails.cues import cue
from deskhand.guardrails.evidence import Evidence, stands_in
from deskhand.guardrails.personal_data import EMAIL
from deskhand.guardrails.price_claims import amounts_are_sourced
from deskhand.guardrails.sentence import Sentence
from deskhand.guardrails.stock_claims import stock_agrees

# A word that may open a claim. Whatever a check looks for holds one of these.
CLAIM_START = re.compile(
    r"[\d$€£¥₹<\[\]{@&]|\w[.:][\w/]|[^\x00-\u024f’“”–—]|" + cue("stock_word").pattern, re.IGNORECASE
)

_MARKUP = re.compile(
    r"!\[|<\||</?(?:tool|function|invoke|img|think)|\[/?(?:TOOL_CALLS?|INST)\]"
    r'|"(?:name|arguments|parameters)"\s*:',
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\]\(\s*<?([^\s)>]+)|^\s*\[\w+\]:\s*(\S*[/.]\S+)|(\b(?i:[a-z]{2,10})://[^\s<>)\]\"“”]+)"
    r"|(?<![\w@./-])((?:[\w-]{1,63}\.){0,5}[\w-]{2,63}\.(?:[a-z]{2,12}|COM)\b(?!@)(?:/[^\s<>)\]]*)?)"
)
_CODE = re.compile(
    r"(?<![\w.,-])(?:[A-Z]{2,6}-\d{3,}|(?=(?:[A-Z]*\d){5})[A-Z\d]{7,}"
    r"|\d{1,6}[.,]\d\d(?! ?(?:%|(?:kg|g|lbs?|oz|cm|mm|m|ft|in|[lL])\b)))\b"
)
_DIGIT_GROUPS = re.compile(
    r"#\d{3,}|(?<![\w.,])\(?\d{1,5}(?:[ .()-]{1,2}\d{2,5}){0,4}[ .-]\d{3,4}\b"
)
_PHONE_DIGITS = 7


def fault_in(sentence: Sentence, evidence: Evidence) -> str | None:
    """The name of the first check that fails."""
    return next((name for name, holds in _CHECKS.items() if not holds(sentence, evidence)), None)


def _has_no_markup(sentence: Sentence, _evidence: Evidence) -> bool:
    return not _MARKUP.search(sentence.text)


def _links_are_known(sentence: Sentence, evidence: Evidence) -> bool:
    links = ["".join(groups) for groups in _LINK.findall(sentence.text)]
    links += EMAIL.findall(sentence.text)
    targets = (link.removeprefix("mailto:").rstrip(".,;:!?/") for link in links)
    return all(target and stands_in(target, evidence.source_text) for target in targets)


def _identifiers_are_known(sentence: Sentence, evidence: Evidence) -> bool:
    text = sentence.text
    for amount in amounts_in(text):
        text = text[: amount.start] + "$".ljust(amount.end - amount.start) + text[amount.end :]
    codes = [m[0] for m in _CODE.finditer(text) if not cue("example").search(text, 0, m.start())]
    # A number is the same however its digits are grouped or prefixed.
    numbers = [
        re.findall(r"\d", written)
        for written in _DIGIT_GROUPS.findall(text)
        if written[0] == "#" or sum(map(str.isdigit, written)) >= _PHONE_DIGITS
    ]
    patterns = (r"(?<!\d)" + r"[ .()-]{0,2}".join(digits) + r"(?!\d)" for digits in numbers)
    known = evidence.known_text
    # The records give a price with a decimal point, whatever the shop's language.
    are_known = (stands_in(c, known) or stands_in(c.replace(",", "."), known) for c in codes)
    return all(are_known) and all(re.search(pattern, known) for pattern in patterns)


def _periods_are_known(sentence: Sentence, evidence: Evidence) -> bool:
    def periods(text: str) -> set[str]:
        return set(re.findall(r"\d+", " ".join(cue("period").findall(text))))

    said = periods(sentence.text)
    return not said or said <= periods(evidence.known_text)


_CHECKS: dict[str, Callable[[Sentence, Evidence], bool]] = {
    "markup": _has_no_markup,
    "link": _links_are_known,
    "identifier": _identifiers_are_known,
    "period": _periods_are_known,
    "amount": amounts_are_sourced,
    "stock": stock_agrees,
}
