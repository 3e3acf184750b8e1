"""The one way by which a turn's text reaches the shopper: through the output gate."""

from collections.abc import Iterator
from contextlib import contextmanager

from deskhand.agents.reporter import Reporter
from deskhand.business.wording import Wording
from deskhand.conversations.memory import TurnMemory
from deskhand.guardrails.gate import BlockedError, OutputGate
from deskhand.guardrails.output.evidence import Evidence
from deskhand.guardrails.verdict import Outcome, Verdict


class Voice:
    def __init__(
        self, evidence: Evidence, wording: Wording, memory: TurnMemory, reporter: Reporter
    ) -> None:
        self._evidence = evidence
        self._wording = wording
        self._memory = memory
        self._reporter = reporter

    @contextmanager
    def speaking(self) -> Iterator[OutputGate]:
        """Gives the verdicts on what goes through this gate. A BlockedError goes on up."""
        gate = OutputGate(self._evidence, self._say)
        try:
            yield gate
        except BlockedError as blocked:
            self._judge("blocked", blocked.check, blocked.reason)
            raise
        for redaction in gate.redactions:
            self._reporter.verdict(redaction)
        self._judge("passed", "grounding")

    async def recite(self, text: str) -> None:
        try:
            with self.speaking() as gate:
                for line in text.splitlines(keepends=True):
                    gate.feed(line)
                gate.flush()
        except BlockedError:
            # A record can hold what the gate refuses, such as an image in an article.
            await self.withdraw()
            self._say(self._wording.say("chat.see_records"))

    async def withdraw(self) -> None:
        self._memory.answer = ""
        await self._reporter.withdraw()

    def _judge(self, outcome: Outcome, guard: str, reason: str | None = None) -> None:
        reason = reason or self._wording.say(f"guard.output_{outcome}")
        self._reporter.verdict(Verdict(stage="output", guard=guard, verdict=outcome, reason=reason))

    def _say(self, text: str) -> None:
        starts_anew = self._memory.answer and not self._reporter.mid_message
        self._memory.answer += f"\n\n{text}" if starts_anew else text
        self._reporter.say(text)
