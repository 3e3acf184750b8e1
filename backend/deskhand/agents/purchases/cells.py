"""Words a query's result. Headings come from the shop's phrases, never from the query."""

from datetime import date
from decimal import Decimal

from deskhand.agents.purchases.sandbox import Value
from deskhand.agents.purchases.statement import Result
from deskhand.business.wording import Wording


def heading(result: Result, wording: Wording) -> str:
    return wording.say("column." + "_".join(filter(None, [result.function, result.name])))


def cell(value: Value, result: Result, wording: Wording, *, is_short: bool) -> str | None:
    if value is None:
        return None
    match result.kind:
        case "money":
            return wording.money(Decimal(str(value)))
        case "number":
            return wording.number(Decimal(str(value)))
        case "day":
            return wording.day(date.fromisoformat(str(value)), "yMMMd" if is_short else "yMMMMd")
        case "month":
            return wording.day(date.fromisoformat(f"{value}-01"), "yMMMM")
        case "status":
            return wording.say(f"status_cell.{value}")
        case "text":
            return str(value)
