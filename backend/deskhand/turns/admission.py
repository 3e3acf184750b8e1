"""Accepts a request as a new run, or recognises a run that was already started."""

import re
from dataclasses import replace

from ag_ui import core as agui
from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.actions.store import awaits_answer
from deskhand.agents.shop import Shop
from deskhand.business.settings import Business
from deskhand.commerce.order_book import Asker
from deskhand.conversations import runs, threads
from deskhand.conversations.entries import Entry, insert_entries, make_entry
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run
from deskhand.guardrails.placeholders import Placeholders
from deskhand.guardrails.screening import InputGuards, Screened
from deskhand.handoff.forwarding import reply_address
from deskhand.handoff.records import Owner, expect_reply, open_handoff, owner_of
from deskhand.kit.errors import InvalidInputError, TooLargeError
from deskhand.kit.rates import per_minute
from deskhand.kit.throttle import Counter, Throttle
from deskhand.quality.successes import note_success
from deskhand.turns import settlement
from deskhand.turns.admitted import Admitted, Asked, Relayed, Reported, Settled
from deskhand.turns.asides import Aside
from deskhand.turns.cart_reports import take_report
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.openings import focus_after, next_run, opening_events
from deskhand.turns.requests import CartReport, Message, Resume, TurnRequest
from deskhand.turns.typed_codes import Reply, TypedCode, take_code

_ID = re.compile(r"(?!\.+$)[\w.:@~+=-]{1,128}", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_INVISIBLE = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*")


class Admission:
    def __init__(
        self, business: Business, guards: InputGuards, counter: Counter, dispatch: Dispatch
    ) -> None:
        self._business = business
        self._guards = guards
        self._dispatch = dispatch
        rate = per_minute(business.limits.messages_per_minute)
        self._throttle = Throttle(counter, "messages", rate)

    def admit(
        self, db: Connection, asker: Asker, request: TurnRequest, shop: Shop
    ) -> Admitted | Relayed | Run:
        """A bare Run is one that this request repeats."""
        _check_ids(thread=request.thread_id, run=request.run_id)
        thread = threads.find_thread(db, asker.visitor, request.thread_id)
        if thread and (repeated := runs.find_run(db, thread.id, request.run_id)):
            return repeated
        run = next_run(db, request.thread_id, request.run_id)
        if message := settlement.new_message(db, request):
            return self._ask(db, asker, thread, run, self._checked(message), request, shop)
        if thread and request.cart_report:
            return _report(db, thread, run, request.cart_report, shop)
        if thread and request.resume:
            settled = _settle(db, asker, thread, run, request.resume, shop)
            # Here, so that no crash can part a request from the word of it to staff.
            if settled.action.card.status == "requested" and not awaits_answer(settled.action):
                self._dispatch.pass_on(db, settled.action, thread.id)
            return settled
        raise InvalidInputError("empty_message", "There is no user message to answer.")

    def _ask(
        self,
        db: Connection,
        asker: Asker,
        thread: threads.Thread | None,
        run: Run,
        message: Message,
        request: TurnRequest,
        shop: Shop,
    ) -> Asked | Relayed:
        visitor = asker.visitor
        self._check_limits(db, visitor.owner_key, run)
        placeholders = Placeholders(thread.placeholders if thread else None)
        earlier = runs.recall(db, thread.id, self._business.memory_turns) if thread else []
        focus = focus_after(earlier)
        code = take_code(db, visitor, focus, message.text, shop.vocabulary)
        screened = self._guards.screen(code.masked_message if code else message.text, placeholders)
        blocked = screened.outcome == "blocked"
        memory = None if blocked else TurnMemory(question=screened.text, focus=focus)
        if code and code.vouched_email:
            asker = replace(asker, visitor=replace(visitor, vouched_email=code.vouched_email))
        if thread:
            threads.touch_thread(db, thread, placeholders.values)
        else:
            threads.create_thread(db, visitor, run.thread_id, screened.text, placeholders.values)
        said = agui.UserMessage(id=message.id, content=screened.text)
        if (owner := _owner(db, thread)) == "staff":
            self._await_reply(db, run.thread_id, earlier)
            return _relay(db, run, said, screened, memory)
        if thread and not thread.is_owned_by(visitor):
            # An email that the owner typed would look up the owner's other orders.
            placeholders = placeholders.found_in(f"{message.text} {reply_address(db, thread.id)}")
        reply = _after_code(code, memory) if code and memory else None
        dropped = settlement.drop_open_action(db, thread.id, shop) if thread else None
        entries = _open_run(db, run, memory, [said], dropped)
        read = screened, placeholders, earlier, memory
        wishes = request.storefront, request.wants_person
        return Asked(run, entries, owner, message.id, *read, asker, reply, *wishes)

    def _check_limits(self, db: Connection, owner_key: str, run: Run) -> None:
        limits = self._business.limits
        refusal = f"More than {limits.messages_per_minute} messages in a minute."
        self._throttle.admit_in(db, owner_key, f"{refusal} Please wait a moment.")
        threads.require_room(db, run.thread_id, run.first_event - 1, limits.thread_length)

    def _await_reply(self, db: Connection, thread_id: str, earlier: list[TurnMemory]) -> None:
        """Once for each stretch of messages that staff have not answered."""
        if not any(turn.outcome == "for_staff" for turn in earlier[-1:]):
            expect_reply(db, thread_id, 60 * self._business.handoff.wait_minutes)

    def _checked(self, message: Message) -> Message:
        _check_ids(message=message.id)
        longest = self._business.limits.message_length
        if len(message.text) > longest:
            raise TooLargeError(
                "message_too_long",
                f"The message is too long: {len(message.text):,} characters, where the limit is "
                f"{longest:,}.",
            )
        text = _UNPRINTABLE.sub("", message.text).strip()
        if _INVISIBLE.fullmatch(text):
            raise InvalidInputError("empty_message", "The message is empty.")
        return Message(message.id, text)


def _after_code(code: TypedCode, memory: TurnMemory) -> Reply | None:
    """The turn that brings the right code answers the request that was waiting for it."""
    focus = memory.focus
    if focus.proof and code.reply == "confirmed":
        memory.question, focus.order, focus.proof = focus.proof.request, focus.proof.order, None
        return None
    if focus.proof and code.reply == "spent":
        focus.proof.is_sent = False
    return code.reply


def _relay(
    db: Connection, run: Run, said: agui.Message, screened: Screened, memory: TurnMemory | None
) -> Relayed:
    aside = Aside(db, run)
    aside.messages, aside.memory = [said], memory
    if memory:
        memory.outcome = "for_staff"
    for verdict in screened.verdicts:
        aside.verdict(verdict)
    return Relayed(run, aside.write("staff"))


def _settle(
    db: Connection, asker: Asker, thread: threads.Thread, run: Run, resume: Resume, shop: Shop
) -> Settled:
    # Whoever came in by an emailed link has no use of what the owner typed.
    placeholders = Placeholders(thread.placeholders if thread.is_owned_by(asker.visitor) else None)
    settled = settlement.settle(db, asker, placeholders, thread.id, resume, shop)
    action = settled.action
    if action.card.status == "requested":
        note_success(db, run, "action")
    earlier = runs.recall(db, thread.id, shop.business.memory_turns)
    focus = focus_after(earlier)
    focus.errand = focus.form = None
    pressed = shop.wording.say("action.yes" if resume.answer == "approved" else "action.no")
    memory = TurnMemory(
        question=pressed, is_a_click=True, answer=action.card.note or "", focus=focus
    )
    threads.touch_thread(db, thread, thread.placeholders)
    entries, owner = _open_run(db, run, memory, [], action), _owner(db, thread)
    return Settled(run, entries, owner, *settled, memory, asker, placeholders, earlier)


def _report(
    db: Connection, thread: threads.Thread, run: Run, report: CartReport, shop: Shop
) -> Reported:
    _check_ids(message=report.message_id)
    focus = focus_after(runs.recall(db, thread.id, turns=1))
    message, reply = take_report(report, focus, shop)
    if report.added:
        note_success(db, run, "cart")
    pressed = shop.wording.say("action.yes")
    memory = TurnMemory(question=pressed, is_a_click=True, answer=reply, focus=focus)
    threads.touch_thread(db, thread, thread.placeholders)
    dropped = settlement.drop_open_action(db, thread.id, shop)
    return Reported(run, _open_run(db, run, memory, [message], dropped), _owner(db, thread), memory)


def _check_ids(**ids: str) -> None:
    for name, value in ids.items():
        if not _ID.fullmatch(value):
            raise InvalidInputError(
                "bad_id", f"The {name} id must be 1 to 128 letters, digits or _.:@~+=- signs."
            )


def _owner(db: Connection, thread: threads.Thread | None) -> Owner:
    return owner_of(open_handoff(db, thread.id) if thread else None)


def _open_run(
    db: Connection,
    run: Run,
    memory: TurnMemory | None,
    messages: list[agui.Message],
    settled: Action | None,
) -> list[Entry]:
    events = enumerate(opening_events(run, messages, settled), run.first_event)
    entries = [make_entry(run.thread_id, number, event) for number, event in events]
    runs.insert_run(db, run, memory)
    insert_entries(db, entries)
    return entries
