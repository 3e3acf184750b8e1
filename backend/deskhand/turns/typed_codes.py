"""Takes a one-time code out of a message, before the message is stored or read."""

import re
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.conversations.memory import Focus
from deskhand.identity.codes import DIGITS, Failure, redeem_code
from deskhand.identity.visitors import Visitor

_HALF = DIGITS // 2
_CODE = re.compile(
    rf"(?<![\w#@$€£-])(\d{{{_HALF}}})[ -]?(\d{{{_HALF}}})(?![\w@-]|[.,]\d)", re.ASCII
)
_MOST_WORDS = 12


@dataclass(frozen=True)
class TypedCode:
    masked_message: str
    vouched_email: str | None
    failure: Failure | None


def take_code(db: Connection, visitor: Visitor, focus: Focus, message: str) -> TypedCode | None:
    """None unless a code is awaited, and this short message holds something like one."""
    if not (focus.proof and focus.proof.is_sent) or len(message.split()) > _MOST_WORDS:
        return None
    order = re.sub(r"\D", "", focus.order or "")
    typed = ("".join(halves) for halves in _CODE.findall(message))
    code = next((digits for digits in typed if digits != order), None)
    if code is None:
        return None
    return TypedCode(_CODE.sub("[CODE]", message), *redeem_code(db, visitor, code))
