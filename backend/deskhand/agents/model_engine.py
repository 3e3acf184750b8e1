"""Has a language model word the answer, from the look-ups made ahead of it and any of its own."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_ai.messages import ModelMessage, ModelRequest

from deskhand.agents.brief import as_data, brief
from deskhand.agents.lookups import Lookups
from deskhand.agents.metering import Meter
from deskhand.agents.model_run import ModelRun
from deskhand.agents.model_tools import ModelTool, built_in_tool, own_tool, web_tool
from deskhand.agents.models import ModelConnection
from deskhand.agents.reporter import Reporter
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import ORDERS, Specialist, prompt
from deskhand.agents.team.equipment import Equipment
from deskhand.agents.team.toolsets import OwnTool
from deskhand.agents.tools.changes import CHANGE_CALLS
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.agents.tools.orders import GetOrderStatus
from deskhand.agents.tools.own import OwnResult
from deskhand.agents.tools.products import CheckInventory, SearchProducts
from deskhand.agents.tools.purchases import QueryOrders
from deskhand.agents.tools.tool import Spent, ToolCall
from deskhand.conversations.memory import TurnMemory
from deskhand.guardrails.gate import OutputGate
from deskhand.quality.budget import Budget

_CALLS: tuple[type[ToolCall[Any]], ...] = (
    SearchProducts,
    CheckInventory,
    SearchKnowledgeBase,
    GetOrderStatus,
    QueryOrders,
)
# The shopper sees nothing until the route is known.
_SECONDS_TO_ROUTE = 5


class ModelEngine:
    def __init__(self, connection: ModelConnection, shop: Shop, budget: Budget) -> None:
        self.budget = budget
        self._meter = partial(Meter, shop.business.limits, budget)
        self._connection = connection
        self._team = shop.team
        self._router_model = shop.business.router.model
        self._brief = brief(shop)

    async def reply(
        self,
        specialists: Sequence[Specialist],
        equipment: Equipment,
        history: list[ModelMessage],
        lookups: Lookups,
        gate: OutputGate,
        reporter: Reporter,
    ) -> OwnResult | None:
        """Streams into the gate, and gives the result that ended the run, if one did. Raises
        ModelFailure, or the gate's BlockedError."""
        instructions = self._instructions(specialists, equipment)
        tools = _tools(specialists, equipment)
        run = self._run(specialists[0].model, instructions, tools, lookups, reporter)
        return await replace(run, gate=gate).go_on_from(history)

    async def propose(
        self, history: list[ModelMessage], lookups: Lookups, reporter: Reporter
    ) -> None:
        """Only here has a model the tools for changing an order, and here it is not heard."""
        model = self._team[ORDERS.name].model
        tools = [built_in_tool(GetOrderStatus), *map(built_in_tool, CHANGE_CALLS)]
        await self._run(model, prompt("changes"), tools, lookups, reporter).go_on_from(history)

    async def call(
        self, tool: OwnTool, history: list[ModelMessage], lookups: Lookups, reporter: Reporter
    ) -> OwnResult | None:
        """The model has this one tool, and is not heard."""
        model = next((s.model for s in self._team if s.owns(tool.name)), None)
        run = self._run(model, prompt("arguments"), [own_tool(tool)], lookups, reporter)
        return await replace(run, ends_at_first_call=True).go_on_from(history)

    async def choose(
        self, question: str, earlier: Sequence[TurnMemory], spent: Spent, reporter: Reporter
    ) -> str | None:
        """Among built-in specialists alone, the answering model decides with no extra call."""
        if self._router_model is None and all(s.is_built_in for s in self._team):
            return None
        before = [{"shopper": turn.question, "assistant": turn.answer} for turn in earlier[-1:]]
        material = ModelRequest.user_text_prompt(as_data({"before": before, "message": question}))
        listed = "\n".join(f"- {s.name}: {s.summary}" for s in self._team)
        connection = self._connection.to(self._router_model)
        ask = partial(connection.ask, prompt("router").format(specialists=listed), [material])
        reply = await self._meter(spent, reporter).count(
            connection.model.model_name, lambda: asyncio.wait_for(ask(), _SECONDS_TO_ROUTE)
        )
        words = re.findall(r"\w+", (reply.text or "").lower())
        named = {word for word in words if word in self._team}
        return named.pop() if len(named) == 1 else None

    def _run(
        self,
        model: str | None,
        instructions: str,
        tools: Sequence[ModelTool],
        lookups: Lookups,
        reporter: Reporter,
    ) -> ModelRun:
        meter = self._meter(lookups.context.spent, reporter)
        return ModelRun(self._connection.to(model), instructions, tools, lookups, meter)

    def _instructions(self, specialists: Sequence[Specialist], equipment: Equipment) -> str:
        briefs = map(self._team.brief, sorted(specialist.name for specialist in specialists))
        warnings = [prompt("tools_down")] if equipment.failures else []
        return "\n\n".join([self._brief, *briefs, *warnings])


def _tools(specialists: Sequence[Specialist], equipment: Equipment) -> list[ModelTool]:
    allowed = {tool for specialist in specialists for tool in specialist.tools}
    built_in = [built_in_tool(call) for call in _CALLS if call.name in allowed]
    web = [web_tool(equipment.search)] if equipment.search else []
    return [*built_in, *map(own_tool, equipment.tools), *web]
