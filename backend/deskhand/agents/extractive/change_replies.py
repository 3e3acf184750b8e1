"""Words what a change tool came back with, whether a handler called it or a model did."""

from collections.abc import Iterable

from deskhand.actions.changes import Change, Why
from deskhand.actions.goods import variant_label
from deskhand.agents.answer import Answer, combine
from deskhand.agents.extractive.articles import answer_from_articles, contact_details
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.ownership import not_the_owner
from deskhand.agents.reading.question import Question
from deskhand.agents.tools.cases import choices_for
from deskhand.agents.tools.changes import ChangeResult, NotOwner, Proposed, Refused
from deskhand.business.actions import Kind
from deskhand.conversations.memory import Awaited, Errand
from deskhand.kit.markdown import escape

_MOST_CHOICES = 12
_ASKS_FOR: dict[Why, Awaited] = {
    "which_items": "items",
    "too_many": "items",
    "which_variant": "variant",
    "same_variant": "variant",
    "sold_out": "variant",
    "which_address": "address",
}
_NEEDS_ADVICE: set[Why] = {
    "switched_off",
    "has_shipped",
    "window_closed",
    "no_items",
    "no_variants",
}


async def tell_result(
    desk: Desk, question: Question, errand: Errand, result: ChangeResult
) -> Answer:
    desk.focus.errand = None
    if isinstance(result, NotOwner):
        return await not_the_owner(desk)
    if isinstance(result, Proposed):
        return _offer(desk, result)
    desk.focus.order = result.case.order.id
    if awaited := _ASKS_FOR.get(result.refusal.why):
        return _ask(desk, errand, result, awaited)
    needs_advice = result.refusal.why in _NEEDS_ADVICE
    advice = await advice_on(desk, question, result.kind) if needs_advice else []
    return combine([Answer(escape(result.text(desk.shop))), *advice], " ")


async def advice_on(desk: Desk, question: Question, kind: Kind) -> list[Answer]:
    """The shop's policy on this kind of change, or else how to reach its staff."""
    asked = question.reworded(desk.say(f"action_policy.{kind}"), desk.shop.vocabulary)
    policy = await answer_from_articles(desk, asked)
    return [policy] if policy.found else await contact_details(desk)


def listed(lead: str, lines: Iterable[str]) -> str:
    return f"{lead}\n\n" + "\n".join(f"- {line}" for line in lines)


def _offer(desk: Desk, proposed: Proposed) -> Answer:
    change = proposed.action.change
    desk.focus.order = change.order_id
    desk.focus.errand = _errand_for(change).waiting_for("approval", proposed.alternatives)
    text = desk.say(f"action_offer.{change.kind}", order=f"**{escape(change.order_id)}**")
    return Answer(text, action=proposed.action)


def _errand_for(change: Change) -> Errand:
    """So that the shopper can amend the offer, or have it again."""
    items: dict[str, int | None] = {}
    for line in change.lines:
        items[line.item.key] = (items.get(line.item.key) or 0) + line.item.quantity
    return Errand(
        kind=change.kind,
        order=change.order_id,
        items=items,
        variants={x.item.key: variant_label(x.replacement) for x in change.lines if x.replacement},
        address=change.address.typed if change.address else "",
        reason=change.reason or "",
    )


def _ask(desk: Desk, errand: Errand, refused: Refused, awaited: Awaited) -> Answer:
    refusal, order = refused.refusal, refused.case.order.id
    names = [refusal.item.label] if refusal.item else []
    text, choices = escape(refused.text(desk.shop)), choices_for(refusal, refused.case)
    if awaited == "variant" and not choices:
        return Answer(
            desk.say("action_refusal.no_variants", item=refusal.item and refusal.item.label)
        )
    if (errand.kind, errand.order) != (refused.kind, order):
        errand = Errand(kind=refused.kind, order=order)
    if refusal.item and awaited == "variant":
        errand.items.setdefault(refusal.item.key, None)
        errand.variants.pop(refusal.item.key, None)
    desk.focus.errand = errand.waiting_for(awaited, choices or names)
    if not choices:
        return Answer(text)
    more = choices[_MOST_CHOICES:] and [
        desk.say("search.more_names", count=len(choices) - _MOST_CHOICES)
    ]
    lead = text if text.endswith("?") else f"{text} {desk.say('action.choices')}"
    return Answer(listed(lead, [*map(escape, choices[:_MOST_CHOICES]), *more]))
