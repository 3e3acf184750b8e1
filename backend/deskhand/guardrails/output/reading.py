"""Text as a shopper would read it, whatever markup or spelling it was written in."""

import html
import re
import unicodedata

from deskhand.business.grammar import fold
from deskhand.guardrails.cues import NUMBERS, cue

LARGEST_COUNT = 10
"""Up to here a number may count things, such as steps, that no source counts."""

_STRUCK_PRICE = re.compile(r"~~(?=\W{0,3}[A-Z]{0,3}\W{0,2}\d)")
_MARKS = re.compile(r"[*`~\\]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")
_TILDE = re.compile(r"(?<![\w~])[~≈] ?(?=R?[$€£])")
_SPACES = re.compile(r"\s+")
_WORD = re.compile(r"[^\W\d_]+")
_LONG_WORD = re.compile(r"[\w$€£%]+(?:[.,]\d+)*")
_SAME = {"。": ".", "٫": ".", "٬": ",", "™": "", "®": "", "§": ""}


def as_read(written: str) -> str:
    """Without entities, emphasis and invisible characters, and with plain digits and spaces."""
    text = html.unescape(written)
    if not text.isascii():
        text = "".join(map(_plain, unicodedata.normalize("NFC", text)))
    if "~~" in text:
        text = re.sub(r"~~([^~]*)~~", _earlier_price, text)
    return _SPACES.sub(" ", _MARKS.sub("", _TILDE.sub("about ", text)))


def words_of(text: str) -> list[str]:
    return _LONG_WORD.findall(text.casefold())


def stands_in(code: str, text: str) -> bool:
    """Part of a longer number or name is not the same one."""
    needle, text = code.casefold(), text.casefold()
    whole = rf"(?<!\w)(?<!\w[.-]){re.escape(needle)}(?!\w|[.-]\w)"
    return needle in text and re.search(whole, text) is not None


def in_digits(text: str) -> str:
    """ "Two hundred and five" becomes "205"."""
    pieces, done = [], 0
    for run in _number_runs(text):
        start, end = run[0].start(), run[-1].end()
        is_article = len(run) == 1 and cue("lone_one").fullmatch(run[0][0])
        is_multiplier = text[max(0, start - 2) : start].strip().isdigit()
        is_percent = text[max(0, start - 4) : end].lower() == "por cento"
        if (
            is_multiplier
            or is_percent
            or (is_article and not cue("counted_after").match(text, end))
        ):
            continue
        pieces += [text[done:start], str(_value([NUMBERS[fold(word[0])] for word in run]))]
        done = end
    return "".join([*pieces, text[done:]])


def _earlier_price(struck: re.Match[str]) -> str:
    return f"(was {struck[1]})" if _STRUCK_PRICE.match(struck[0]) else struck[1]


def _plain(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.category(character) in ("Cf", "Mn", "Me"):
        return ""
    if character.isdigit():
        return str(unicodedata.digit(character))
    return _SAME.get(character, unicodedata.normalize("NFKC", character))


def _number_runs(text: str) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(text):
        if (word[0].lower() if word[0].isascii() else fold(word[0])) not in NUMBERS:
            continue
        if runs and _continues(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _continues(last: re.Match[str], word: re.Match[str]) -> bool:
    """ "Twenty and five" is one number, and "two and three" is not."""
    gap = word.string[last.end() : word.start()]
    before, this = NUMBERS[fold(last[0])], NUMBERS[fold(word[0])]
    if cue("joins_numbers").fullmatch(gap.strip()):
        return before >= 20 and len(str(this)) < len(str(before))
    return gap in (" ", "-") and (before >= 20 or this >= 100) and before != this


def _value(numbers: list[int]) -> int:
    total = group = 0
    for number in numbers:
        if number == 1000:
            total, group = total + (group or 1) * 1000, 0
        else:
            group = group * 100 if number == 100 and 0 < group < 100 else group + number
    return total + group
