"""Has a language model word the answer, from the look-ups made ahead of it and any of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_ai import Agent, ModelRetry, RunContext, Tool
from pydantic_ai.exceptions import AgentRunError
from pydantic_ai.messages import ModelMessage
from pydantic_ai.usage import RunUsage, UsageLimits

from deskhand.agents.brief import brief
from deskhand.agents.lookups import Lookups
from deskhand.agents.models import ModelConnection, ModelFailure
from deskhand.agents.reporter import Reporter
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import Specialist, prompt
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.agents.tools.orders import GetOrderStatus
from deskhand.agents.tools.products import CheckInventory, SearchProducts
from deskhand.agents.tools.tool import Json, ToolCall
from deskhand.guardrails.gate import OutputGate

_CALLS: tuple[type[ToolCall[Any]], ...] = (
    SearchProducts,
    CheckInventory,
    SearchKnowledgeBase,
    GetOrderStatus,
)
_LIMITS = UsageLimits(request_limit=5, tool_calls_limit=12)


@dataclass(frozen=True)
class _Deps:
    lookups: Lookups
    gate: OutputGate


class ModelEngine:
    def __init__(self, connection: ModelConnection, shop: Shop) -> None:
        self._connection = connection
        self._brief = brief(shop)
        self._agents: dict[frozenset[Specialist], Agent[_Deps, str]] = {}

    async def reply(
        self,
        specialists: Sequence[Specialist],
        history: list[ModelMessage],
        lookups: Lookups,
        gate: OutputGate,
        reporter: Reporter,
    ) -> None:
        """Streams the reply into the gate. Raises ModelFailure, or the gate's BlockedError."""
        usage = RunUsage()
        try:
            await self._agent(frozenset(specialists)).run(
                message_history=history,
                deps=_Deps(lookups, gate),
                model_settings=self._connection.streaming_to(gate.feed),
                usage_limits=_LIMITS,
                usage=usage,
            )
        except AgentRunError as error:
            raise ModelFailure(
                f"The model did not reach an answer: {type(error).__name__}"
            ) from error
        finally:
            if usage.total_tokens:
                name = self._connection.model.model_name
                reporter.used_tokens(name, usage.input_tokens, usage.output_tokens)
        gate.flush()

    def _agent(self, specialists: frozenset[Specialist]) -> Agent[_Deps, str]:
        if specialists not in self._agents:
            names = sorted(specialist.name for specialist in specialists)
            allowed = {tool for specialist in specialists for tool in specialist.tools}
            self._agents[specialists] = Agent(
                self._connection.model,
                name="+".join(names),
                deps_type=_Deps,
                instructions="\n\n".join([self._brief, *map(prompt, names)]),
                tools=[_as_tool(call) for call in _CALLS if call.name in allowed],
            )
        return self._agents[specialists]


def _as_tool(call_type: type[ToolCall[Any]]) -> Tool[_Deps]:
    async def run(context: RunContext[_Deps], /, **arguments: object) -> Json:
        try:
            call = call_type.model_validate(arguments)
        except ValidationError as error:
            raise ModelRetry(error.json(include_url=False, include_input=False)) from error
        # Whatever the model said before calling is a message of its own, now complete.
        context.deps.gate.flush()
        return await context.deps.lookups.make_for_model(call)

    schema = call_type.model_json_schema()
    description = schema.pop("description")
    return Tool.from_schema(
        run, call_type.name, description, schema, takes_ctx=True, sequential=True
    )
