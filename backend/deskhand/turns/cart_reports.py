"""What a host page says became of an `add_to_cart` call."""

import orjson
from ag_ui import core as agui

from deskhand.agents.shop import Shop
from deskhand.conversations.memory import Focus
from deskhand.kit.errors import ConflictError
from deskhand.kit.markdown import escape
from deskhand.turns.requests import CartReport


def take_report(report: CartReport, focus: Focus, shop: Shop) -> tuple[agui.ToolMessage, str]:
    """The tool's message, holding nothing that the records lack, and the reply to it."""
    product = shop.catalog.products.get(focus.cart.pop(report.call_id, ""))
    if product is None:
        raise ConflictError(
            "tool_call_closed", "This call has had its answer, or the chat has moved on from it."
        )
    is_a_variant = any(variant.options == report.options for variant in product.variants)
    options = report.options if is_a_variant else {}
    content = {"added": report.added, "options": options, "quantity": report.quantity}
    message = agui.ToolMessage(
        id=report.message_id, tool_call_id=report.call_id, content=orjson.dumps(content).decode()
    )
    name = shop.name_in_reply(product)
    name += f" ({escape(', '.join(options.values()))})" if options else ""
    key = "cart.added" if report.added else "cart.not_added"
    return message, shop.wording.say(key, product=name, count=report.quantity)
