"""The input guards. All of them run, before anything is stored or any model is called."""

from dataclasses import dataclass

from deskhand.business.wording import Wording
from deskhand.guardrails.jailbreak import is_jailbreak
from deskhand.guardrails.personal_data import redact
from deskhand.guardrails.placeholders import Placeholders
from deskhand.guardrails.verdict import Outcome, Verdict


@dataclass(frozen=True)
class Screened:
    text: str
    """What models, the log and the memory see."""
    verdicts: tuple[Verdict, ...]

    @property
    def outcome(self) -> Outcome:
        """The gravest of the verdicts."""
        given = {verdict.verdict for verdict in self.verdicts}
        return "blocked" if "blocked" in given else "redacted" if "redacted" in given else "passed"


class InputGuards:
    def __init__(self, wording: Wording, language: str) -> None:
        self._wording = wording
        self._language = language

    def screen(self, message: str, placeholders: Placeholders) -> Screened:
        text = redact(message, placeholders, self._language)
        privacy = self._verdict("personal_data", "passed" if text == message else "redacted")
        jailbreak = self._verdict("jailbreak", "blocked" if is_jailbreak(message) else "passed")
        return Screened(text, (privacy, jailbreak))

    def _verdict(self, guard: str, outcome: Outcome) -> Verdict:
        reason = self._wording.say(f"guard.{guard}_{outcome}")
        return Verdict(stage="input", guard=guard, verdict=outcome, reason=reason)
