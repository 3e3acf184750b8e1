"""Gives a chat back to the assistant."""

from sqlalchemy import Connection

from deskhand.conversations.entries import Entry
from deskhand.handoff.records import Ending, Handoff, open_handoff, save_handoff
from deskhand.kit.errors import ConflictError
from deskhand.turns.asides import Aside
from deskhand.turns.dispatch import Dispatch


def require_open(db: Connection, thread_id: str) -> Handoff:
    if handoff := open_handoff(db, thread_id):
        return handoff
    raise ConflictError("no_handoff", "The assistant has this chat, and no person is asked for.")


def end_handoff(
    db: Connection, aside: Aside, handoff: Handoff, ending: Ending, dispatch: Dispatch
) -> list[Entry]:
    """The assistant starts afresh, so nothing from before can call a person again."""
    was_with_staff = handoff.state == "staff"
    handoff.move_to(ending)
    save_handoff(db, handoff)
    notice = dispatch.notice(db, handoff)
    aside.show(notice)
    focus = aside.remember(notice.text).focus
    focus.misses, focus.doubt = 0, None
    if was_with_staff:
        focus.errand = focus.proof = None
    return aside.write("bot")
