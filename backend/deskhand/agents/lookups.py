"""Runs a turn's tool calls, whoever makes them: each is shown, remembered and made evidence."""

import secrets
import string
from typing import TypeVar

from deskhand.agents.grounding import Grounding
from deskhand.agents.reporter import Reporter
from deskhand.agents.tools.tool import Json, ToolCall, ToolContext, ToolResult
from deskhand.conversations.memory import Lookup, TurnMemory
from deskhand.guardrails.claims import fault_in
from deskhand.guardrails.sentence import Sentence
from deskhand.guardrails.verdict import Verdict

R = TypeVar("R", bound=ToolResult)

# Nine letters and digits is the one form of id that every provider accepts.
_ID_CHARACTERS = string.ascii_letters + string.digits
_ID_LENGTH = 9


class Lookups:
    def __init__(
        self, context: ToolContext, memory: TurnMemory, grounding: Grounding, reporter: Reporter
    ) -> None:
        self.context = context
        self.results: list[ToolResult] = []
        self._memory = memory
        self._grounding = grounding
        self._reporter = reporter

    async def make(self, call: ToolCall[R]) -> R:
        """A look-up whose arguments come from the shopper's words and the records."""
        arguments = call.arguments()
        self._grounding.evidence.shopper_text += f"\n{' '.join(map(str, arguments.values()))}"
        result, _ = await self._run(call, shown=arguments)
        return result

    async def make_for_model(self, call: ToolCall[ToolResult]) -> Json:
        """A model wrote these arguments, so the shopper sees only those that pass the gate."""
        evidence, arguments = self._grounding.evidence, call.arguments()
        faults = {
            name: fault_in(Sentence(value, evidence, ()), evidence)
            for name, value in arguments.items()
            if isinstance(value, str)
        }
        if check := next(filter(None, faults.values()), None):
            reason = self.context.shop.wording.say("guard.tool_redacted")
            self._reporter.verdict(
                Verdict(stage="tool", guard=check, verdict="redacted", reason=reason)
            )
        shown = {name: value for name, value in arguments.items() if not faults.get(name)}
        _, data = await self._run(call, shown)
        return data

    async def _run(self, call: ToolCall[R], shown: Json) -> tuple[R, Json]:
        shop = self.context.shop
        call_id = "".join(secrets.choice(_ID_CHARACTERS) for _ in range(_ID_LENGTH))
        self._reporter.tool_called(call_id, call.name, shown)
        result = await call.run(self.context)
        self._reporter.tool_returned(call_id, result.summary(shop))
        data = result.for_model(shop)
        lookup = Lookup(id=call_id, tool=call.name, arguments=call.arguments(), result=data)
        self._memory.lookups.append(lookup)
        self._grounding.add(lookup)
        self.results.append(result)
        return result, data
