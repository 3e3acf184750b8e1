"""The little that is read from a `RunAgentInput`."""

from collections.abc import Sequence
from contextlib import suppress

from ag_ui import core as agui
from pydantic import (
    BaseModel,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from deskhand.agents.answer import ADD_TO_CART
from deskhand.agents.storefront import Storefront
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import InvalidInputError
from deskhand.turns.requests import CartReport, Message, Resume, TurnRequest


class RunAgentInput(agui.RunAgentInput):
    """AG-UI's. The messages before the last from the user are not read."""

    @field_validator("messages", mode="wrap")
    @classmethod
    def _without_history(cls, messages: object, validate: ValidatorFunctionWrapHandler) -> object:
        """A stock client sends its whole history each time. Only a refusal pays for checking it,
        so as to name the right position."""
        if isinstance(messages, list):
            with suppress(ValidationError):
                return validate(_from_last_user(messages))
        return validate(messages)


def _from_last_user(messages: list[object]) -> list[object]:
    for position in reversed(range(len(messages))):
        match messages[position]:
            case {"role": "user"}:
                return messages[position:]
    return messages


class _Page(CamelModel, coerce_numbers_to_str=True):
    url: str | None = None
    product_id: str | None = None


class _CartResult(BaseModel):
    added: bool
    options: dict[str, str] = {}
    quantity: int = Field(1, ge=1, le=999)


def turn_request(body: agui.RunAgentInput) -> TurnRequest:
    ids, storefront = (body.thread_id, body.run_id), _storefront(body)
    props = body.forwarded_props
    wants_person = isinstance(props, dict) and props.get("handoff") is True
    if body.resume:
        resume = _resume(body.resume)
        # What stands before the assistant's last words is history.
        message = _last_from_user(body.messages[-1:]) if resume.answer == "cancelled" else None
        return TurnRequest(*ids, message, resume, storefront, wants_person=wants_person)
    if body.messages and isinstance(last := body.messages[-1], agui.ToolMessage):
        return TurnRequest(*ids, cart_report=_cart_report(last))
    message = _last_from_user(body.messages)
    return TurnRequest(*ids, message, storefront=storefront, wants_person=wants_person)


def _storefront(body: agui.RunAgentInput) -> Storefront:
    page = _Page()
    # A page that describes itself badly is no reason to leave its shopper unanswered.
    with suppress(StopIteration, ValidationError):
        entry = next(entry for entry in body.context or () if entry.description == "page")
        page = _Page.model_validate_json(entry.value)
    has_cart = any(tool.name == ADD_TO_CART for tool in body.tools or ())
    return Storefront(page.url or "", page.product_id or "", has_cart)


def _cart_report(message: agui.ToolMessage) -> CartReport:
    content = message.content if isinstance(message.content, str) else ""
    try:
        result = (
            _CartResult(added=False) if message.error else _CartResult.model_validate_json(content)
        )
    except ValidationError as error:
        example = '{"added": true, "options": {"size": "M"}, "quantity": 1}'
        raise InvalidInputError(
            "invalid_request", f"A tool's result must be JSON such as {example}."
        ) from error
    return CartReport(message.id, message.tool_call_id, **vars(result))


def _resume(entries: Sequence[agui.ResumeEntry]) -> Resume:
    entry, *others = entries
    if others:
        raise InvalidInputError("nothing_to_resume", "Only one interrupt is ever open.")
    if entry.status == "cancelled":
        return Resume(entry.interrupt_id, "cancelled")
    if not (isinstance(entry.payload, dict) and entry.payload.get("approved") is True):
        return Resume(entry.interrupt_id, "declined")
    if not isinstance(values := entry.payload.get("values", {}), dict):
        raise InvalidInputError("invalid_request", "`values` must be an object.")
    return Resume(entry.interrupt_id, "approved", values)


def _last_from_user(messages: Sequence[agui.Message]) -> Message | None:
    last = next((m for m in reversed(messages) if isinstance(m, agui.UserMessage)), None)
    return Message(last.id, _text_of(last)) if last else None


def _text_of(message: agui.UserMessage) -> str:
    if isinstance(message.content, str):
        return message.content
    texts = [part.text for part in message.content if isinstance(part, agui.TextPart)]
    if len(texts) < len(message.content):
        raise InvalidInputError("unsupported_content", "Only text can be sent, not attachments.")
    return "\n".join(texts)
