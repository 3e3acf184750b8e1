"""Email addresses, also with their signs spaced out or spelled."""

import re
from collections.abc import Iterator

from deskhand.guardrails.personal_data.context import before, talk_of
from deskhand.guardrails.personal_data.span import Span

_MAILBOX = r"(?<!\w)(?<!\w[.+%'-])\w{1,64}(?:[.+%'-]\w{1,64}){0,8}"
EMAIL = re.compile(rf"{_MAILBOX}@(?:[\w-]{{1,63}}\.){{1,8}}[^\W\d_]{{2,24}}")

_AT = r" ?(?:@|[(\[{](?:at|@|arroba)[)\]}]) ?| arroba "
_DOT = re.compile(r" ?[(\[{](?:dot|\.|ponto)[)\]}] ?| (?:dot|ponto|\.) ", re.IGNORECASE)
_SPELLED = re.compile(
    rf"(?P<mailbox>{_MAILBOX}(?:(?:{_DOT.pattern})\w{{1,64}}){{0,3}})(?:{_AT}|(?P<word> at ))"
    rf"(?P<domain>(?:[\w-]{{1,63}}(?:\.|{_DOT.pattern})){{1,4}}(?:com|net|org|edu|gov|[a-z]{{2}}))\b",
    re.IGNORECASE,
)
_HAS_AT = re.compile(r"@|\b(?:at|arroba)\b", re.IGNORECASE)
_INTRODUCTION = talk_of(r"e-?mail(?: address)?(?: is|:| me at| me on)\W*$")


def emails(text: str) -> Iterator[Span]:
    for match in EMAIL.finditer(text) if "@" in text else ():
        yield Span("EMAIL", *match.span(), match[0].casefold())


def spelled_emails(text: str) -> Iterator[Span]:
    for match in _SPELLED.finditer(text) if _HAS_AT.search(text) else ():
        # "I saw it at example.com" is no address.
        if not match["word"] or _INTRODUCTION.search(before(text, match.start())):
            address = _DOT.sub(".", f"{match['mailbox']}@{match['domain']}")
            yield Span("EMAIL", *match.span(), address.casefold())
