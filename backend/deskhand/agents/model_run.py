"""Asks a model, makes the calls that it asks for, and asks again, until it has answered.

pydantic-ai's `Agent` does this too, but took a sixth of a streamed answer's CPU in doing so.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic_ai.messages import ModelMessage, ModelRequest, ToolCallPart, ToolReturnPart

from deskhand.agents.lookups import Lookups
from deskhand.agents.metering import Meter
from deskhand.agents.model_tools import ModelTool
from deskhand.agents.models import ModelConnection, ModelFailure
from deskhand.agents.tools.changes import Proposed
from deskhand.agents.tools.own import OwnResult, ToolOffered, ToolTold
from deskhand.agents.tools.tool import Call, ToolResult
from deskhand.guardrails.gate import OutputGate

MOST_REQUESTS, MOST_TOOL_CALLS = 5, 12


@dataclass(frozen=True)
class ModelRun:
    connection: ModelConnection
    instructions: str
    tools: Sequence[ModelTool]
    lookups: Lookups
    meter: Meter
    gate: OutputGate | None = None
    """Without one, the model is not heard."""
    ends_at_first_call: bool = False

    async def go_on_from(self, history: Sequence[ModelMessage]) -> OwnResult | None:
        """Gives the result that ended the run, if one of the business's own tools did."""
        messages, calls_left = list(history), MOST_TOOL_CALLS
        definitions = [tool.definition for tool in self.tools]
        listener = self.gate.feed if self.gate else None
        ask = partial(self.connection.ask, self.instructions, messages, definitions, listener)
        for _ in range(MOST_REQUESTS):
            response = await self.meter.count(self.connection.model.model_name, ask)
            if self.gate:
                self.gate.flush()  # What it said before a call is a message of its own.
            if not response.tool_calls:
                return None
            if (calls_left := calls_left - len(response.tool_calls)) < 0:
                raise ModelFailure(f"The model asked for over {MOST_TOOL_CALLS} tool calls.")
            returns = []
            for part in response.tool_calls:
                result, returned = await self._make(part)
                if result is not None and self._ends_with(result):
                    return result if isinstance(result, OwnResult) else None
                returns.append(returned)
            messages += [response, ModelRequest(returns)]
        raise ModelFailure(f"The model did not reach an answer in {MOST_REQUESTS} requests.")

    async def _make(self, part: ToolCallPart) -> tuple[ToolResult | None, ToolReturnPart]:
        """A call that cannot be made goes back to the model, which may put it right."""
        returned = partial(ToolReturnPart, part.tool_name, tool_call_id=part.tool_call_id)
        try:
            call = self._read(part)
        except ValidationError as error:
            faults = error.json(include_url=False, include_input=False)
            return None, returned(faults, outcome="failed")
        except ValueError as error:
            return None, returned(str(error), outcome="failed")
        result, data = await self.lookups.make_for_model(call)
        return result, returned(data)

    def _read(self, part: ToolCallPart) -> Call[Any]:
        tools = {tool.definition.name: tool for tool in self.tools}
        if part.tool_name not in tools:
            raise ValueError(f"There is no such tool. There are: {', '.join(tools) or 'none'}.")
        try:
            arguments = part.args_as_dict(raise_if_invalid=True)
        except (ValueError, AssertionError):
            raise ValueError("The arguments must be one JSON object.") from None
        return tools[part.tool_name].call_from(arguments)

    def _ends_with(self, result: ToolResult) -> bool:
        """An action is on offer, the chat is passed on, or the shop is down."""
        passes_on = isinstance(result, ToolTold) and result.told.passing is not None
        is_offer = isinstance(result, Proposed | ToolOffered)
        return self.ends_at_first_call or passes_on or is_offer or self.lookups.context.shop.is_down
