import { activityOf } from "../../protocol/activities";
import type { Conversation } from "../../protocol/conversation";
import { latestTurn } from "../../protocol/turns";
import { phrases } from "../../ui/phrases";

const tones = { passed: "good", redacted: "warning", blocked: "danger" };

export function VerdictList({ conversation }: { conversation: Conversation }) {
  const verdicts = (latestTurn(conversation)?.replies ?? [])
    .map(activityOf)
    .filter((activity) => activity?.activityType === "guardrail")
    .map(({ content }) => content);
  if (verdicts.length === 0) return <p className="inspector-empty">{phrases.inspector.empty}</p>;
  return (
    <ul className="inspector-verdicts" aria-label={phrases.inspector.guardrails}>
      {verdicts.map(({ stage, guard, verdict, reason }, index) => (
        <li key={index} title={reason}>
          {stage} · {guard}
          <span className="badge" data-tone={tones[verdict]}>
            {verdict}
          </span>
        </li>
      ))}
    </ul>
  );
}
