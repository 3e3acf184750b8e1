"""Takes a one-time code out of a message, before the message is stored or read."""

import re
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from deskhand.business.vocabulary import Vocabulary
from deskhand.conversations.memory import Focus
from deskhand.identity.codes import DIGITS, latest_code, try_code
from deskhand.identity.visitors import Visitor

Reply = Literal["confirmed", "wrong", "spent"]

_LIKE_A_CODE = re.compile(
    rf"(?<![\d$€£])(?<!\d[ .,-])\d(?:[ -]?\d){{{DIGITS - 1}}}(?![ .,-]?\d|\w|@)", re.ASCII
)
_MOST_WORDS_BESIDE_A_BARE_CODE = 3


@dataclass(frozen=True)
class TypedCode:
    masked_message: str
    reply: Reply | None = None
    vouched_email: str | None = None


def take_code(
    db: Connection, visitor: Visitor, focus: Focus, message: str, vocabulary: Vocabulary
) -> TypedCode | None:
    """Only the first candidate is compared, and that costs a try, so nothing is learnt for free."""
    candidates = [m for m in _LIKE_A_CODE.finditer(message) if _is_offered(m, focus, vocabulary)]
    if not (candidates and (sent := latest_code(db, visitor, "orders"))):
        return None
    typed, masked = _digits(candidates[0][0]), message
    for match in reversed(candidates):
        masked = f"{masked[: match.start()]}[CODE]{masked[match.end() :]}"
    if not sent.is_live:
        is_awaited = focus.proof is not None and focus.proof.is_sent
        return TypedCode(masked, "spent") if is_awaited or sent.is_equal_to(typed) else None
    if try_code(db, sent, typed):
        return TypedCode(masked, "confirmed", sent.email)
    return TypedCode(masked, "wrong" if sent.tries_left > 1 else "spent")


def _is_offered(match: re.Match[str], focus: Focus, vocabulary: Vocabulary) -> bool:
    """As opposed to an order number, or a price range such as 100-200."""
    message = match.string
    is_an_order = vocabulary.cue("order_number").search(message[: match.start()])
    if is_an_order or _digits(match[0]) == _digits(focus.order or ""):
        return False
    is_bare = len(message.split()) - len(match[0].split()) <= _MOST_WORDS_BESIDE_A_BARE_CODE
    return match[0].isdigit() or is_bare or bool(vocabulary.cue("code_word").search(message))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
