"""What only admins do, and signing in."""

import time

from sqlalchemy import Connection

from benchmarks.serving.caller import CONSOLE, Caller, unique
from benchmarks.wide.table import expect
from deskhand.api.console.access import CSRF_HEADER
from deskhand.kit.outbox import Letter, outbox

_MEMBER = "/team/members/{member_id}"
_SIGNED_OUT = {CSRF_HEADER: "1"}


def audit(call: Caller) -> None:
    whole = call.staff("GET /audit")["page"]
    expect(whole["total"] > call.installation.size.conversations, whole)
    expect(call.staff("GET /audit", case="one deed", deed="claim")["page"]["items"], "no claims")
    expect(call.staff("GET /audit", case="search", q="b@shop")["page"]["items"], "no match")


def export_audit(call: Caller) -> None:
    month_ago = time.strftime("%F", time.gmtime(time.time() - 30 * 24 * 3600))
    rows = call.staff("GET /audit.csv", first=month_ago).count("\n")
    expect(rows > call.installation.size.conversations // 13, f"{rows} rows")


def privacy(call: Caller) -> None:
    # Every third stored conversation is a customer's.
    number = call.writer.randrange(0, call.installation.size.conversations, 3)
    whom = {"email": f"c{number}@example.com"}
    call.staff("GET /people/periods")
    expect((found := call.staff("POST /people/search", whom))["conversations"], found)
    expect(whom["email"] in str(call.staff("POST /people/export", whom)), whom)
    erased = call.staff("POST /people/erase", {"whom": whom, "dropOpen": True})
    expect(erased["findings"]["conversations"] == found["conversations"], erased)


def manage(call: Caller) -> None:
    expect(call.staff("GET /me")["role"] == "admin", "not an admin")
    made = call.staff("POST /keys", {"name": unique(), "scopes": ["a2a"]})["key"]
    expect(made in call.staff("GET /keys"), made)
    call.staff("DELETE /keys/{key_id}", key_id=made["id"])
    _invite(call, f"{unique()}@shop.example")
    invitation = call.staff("GET /team")["invitations"][0]
    call.staff("DELETE /team/invitations/{invitation_id}", invitation_id=invitation["id"])
    first, second = (call.database.run_now(_undelivered) for _ in range(2))
    expect(first in str(listed := call.staff("GET /outbox")), listed)
    call.staff("POST /outbox/{letter_id}/retry", letter_id=first)
    call.staff("DELETE /outbox/{letter_id}", letter_id=second)


def join_and_leave(call: Caller) -> None:
    email, password = f"{unique()}@shop.example", unique()
    link = {"token": _invite(call, email)}
    expect(call.send("POST /api/staff/link", _SIGNED_OUT, link).json()["email"] == email, email)
    call.send("POST /api/staff/join", _SIGNED_OUT, link | {"password": password, "name": "New"})
    entered = call.send(
        "POST /api/staff/sign-in", _SIGNED_OUT, {"email": email, "password": password}
    )
    own = _SIGNED_OUT | {"Cookie": f"deskhand_session={entered.cookies['deskhand_session']}"}
    changed = call.send(f"POST {CONSOLE}/me/password", own, {"current": password, "new": unique()})
    own["Cookie"] = f"deskhand_session={changed.cookies['deskhand_session']}"
    call.send(f"POST {CONSOLE}/me/sign-out", own)
    call.staff(f"PATCH {_MEMBER}", {"role": "admin"}, member_id=entered.json()["id"])
    call.staff(f"DELETE {_MEMBER}", member_id=entered.json()["id"])


def _invite(call: Caller, email: str) -> str:
    """Gives the link's token."""
    invited = call.staff("POST /team/invitations", {"email": email, "role": "agent"})
    expect(invited["delivery"] == "sent", invited)
    return str(invited["link"].rpartition("#")[2])


def _undelivered(db: Connection) -> str:
    letter = Letter(
        unique(), "email", "c1@example.com", "Hi", "Hi", time.time(), None, 9, "Refused"
    )
    db.execute(outbox.insert(), vars(letter))
    return letter.id
