"""Brings a shop's records and wording to the rules for changing an order."""

from sqlalchemy import Connection

from deskhand.actions.changes import Refusal
from deskhand.actions.goods import find_goods, is_available, variant_label
from deskhand.actions.rules import Case
from deskhand.actions.store import approved_for
from deskhand.agents.shop import Shop
from deskhand.business.actions import Kind
from deskhand.commerce.orders import Order


def case_of(db: Connection, order: Order, shop: Shop) -> Case:
    earlier = [stored.action.change for stored in approved_for(db, order.id)]
    return Case(order, earlier, shop.business.actions, shop.catalog, shop.business.zone)


def refusal_text(refusal: Refusal, kind: Kind, case: Case, shop: Shop) -> str:
    """Plain text, none of which was written by a shopper or a model."""
    say, item = shop.wording.say, refusal.item
    return say(
        f"action_refusal.{refusal.why}",
        order=case.order.id,
        do=say(f"action_verb.{kind}"),
        days=shop.business.actions.return_days,
        item=item and item.label,
        quantity=item and item.quantity,
    )


def choices_for(refusal: Refusal, case: Case) -> list[str]:
    """What the shopper could pick to get past this refusal."""
    if refusal.why == "which_items":
        return [item.label for item in case.remaining]
    if refusal.item and refusal.why in ("which_variant", "same_variant", "sold_out"):
        goods, quantity = find_goods(case.catalog, refusal.item), refusal.item.quantity
        others = goods.others if goods else []
        return [variant_label(variant) for variant in others if is_available(variant, quantity)]
    return []
