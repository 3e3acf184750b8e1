"""Takes the address at which a shopper wants staff replies, once they show that it is theirs."""

from functools import partial

import structlog
from sqlalchemy import Connection

from deskhand.commerce.order_book import Asker
from deskhand.conversations.entries import Entry, newest_id
from deskhand.conversations.threads import access_thread, require_room
from deskhand.handoff.forwarding import reply_address, set_reply_address
from deskhand.handoff.records import latest_handoff, open_handoff, owner_of
from deskhand.identity import codes
from deskhand.identity.customers import email_key
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database
from deskhand.kit.errors import (
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    RateLimitedError,
    UnavailableError,
)
from deskhand.kit.mail import Mailer, MailError
from deskhand.kit.rates import per_hour
from deskhand.kit.throttle import Counter, Throttle
from deskhand.turns.asides import Aside
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.service import Turns

_CODES_FOR_A_NETWORK_ADDRESS = per_hour(20)
_TOO_MANY = "Too many codes have been sent. Use the latest one, or try again later."

log = structlog.get_logger()


class ReplyAddresses:
    def __init__(
        self, database: Database, turns: Turns, dispatch: Dispatch, mailer: Mailer | None
    ) -> None:
        self._database = database
        self._turns = turns
        self._dispatch = dispatch
        self._mailer = mailer
        self._longest_thread = turns.shop.business.limits.thread_length
        self._say = turns.shop.wording.say
        self._throttle = Throttle(Counter(database), "codes", _CODES_FOR_A_NETWORK_ADDRESS)

    async def leave(self, asker: Asker, thread_id: str, email: str) -> bool:
        """Tells whether it is taken at once. If not, a code has gone to it."""
        mailer = await self._database.run(self._require_offer, asker.visitor, thread_id)
        if email_key(email) in asker.visitor.emails:
            await self._set(asker.visitor, thread_id, email_key(email))
            return True
        await self._throttle.admit(asker.address, _TOO_MANY)
        await self._send_code(mailer, asker.visitor, email)
        return False

    async def confirm(self, visitor: Visitor, thread_id: str, code: str) -> None:
        await self._database.run(_require_owner, visitor, thread_id)
        # In a transaction of its own, or the refusal would undo the count of tries.
        sent, is_right = await self._database.run(_try, visitor, code)
        if sent and is_right:
            return await self._set(visitor, thread_id, sent.email)
        if sent and sent.is_live and sent.tries_left > 1:
            raise InvalidInputError("wrong_code", "That is not the latest code.")
        raise InvalidInputError("spent_code", "No code is open to try. Ask for a new one.")

    async def remove(self, visitor: Visitor, thread_id: str) -> None:
        await self._set(visitor, thread_id, None)

    def _require_offer(self, db: Connection, visitor: Visitor, thread_id: str) -> Mailer:
        _require_owner(db, visitor, thread_id)
        handoff = open_handoff(db, thread_id)
        if self._mailer and handoff and self._dispatch.notices.offers_email(handoff):
            return self._mailer
        raise ConflictError("email_not_offered", "This chat does not offer replies by email now.")

    async def _send_code(self, mailer: Mailer, visitor: Visitor, email: str) -> None:
        code = await self._database.run(codes.issue_code, visitor, email, "replies")
        if code is None:
            raise RateLimitedError(_TOO_MANY, retry_after=3600)
        text = self._say("handoff_mail.code_text", code=code, minutes=codes.MINUTES_VALID)
        try:
            await mailer.send(email, self._say("handoff_mail.code_subject"), text)
        except MailError as error:
            log.error("mail_failed", cause=error.message)
            await self._database.run(codes.withdraw_code, visitor, code)
            raise UnavailableError("code_not_sent", "The code could not be emailed.") from error

    async def _set(self, visitor: Visitor, thread_id: str, email: str | None) -> None:
        await self._turns.aside(thread_id, partial(self._store, visitor, thread_id, email))

    def _store(
        self, visitor: Visitor, thread_id: str, email: str | None, db: Connection
    ) -> list[Entry]:
        access_thread(db, visitor, thread_id)
        handoff = latest_handoff(db, thread_id)
        if handoff is None or reply_address(db, thread_id) == email:
            return []
        aside = Aside.begin(db, thread_id)
        if email:
            require_room(db, thread_id, newest_id(db, thread_id), self._longest_thread)
        set_reply_address(db, thread_id, email)
        aside.show(self._dispatch.notice(db, handoff))
        return aside.write(owner_of(handoff))


def _require_owner(db: Connection, visitor: Visitor, thread_id: str) -> None:
    """Or a link's holder could send themselves new links for ever."""
    if not access_thread(db, visitor, thread_id).is_owned_by(visitor):
        raise ForbiddenError(
            "owner_only", "The address can be changed only where this chat was begun."
        )


def _try(db: Connection, visitor: Visitor, code: str) -> tuple[codes.SentCode | None, bool]:
    sent = codes.latest_code(db, visitor, "replies")
    return sent, bool(sent and codes.try_code(db, sent, code))
