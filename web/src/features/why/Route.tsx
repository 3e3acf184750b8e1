import { formatCount, formatDuration, formatShare, inWords } from "../../ui/console/figures";
import { formatMoment } from "../../ui/dates";
import type { Explanation, Facts } from "./explanation";
import { Pairs, Part } from "./Part";

type Props = Explanation & { facts: Facts };

const FALLBACK = "answer_from_records";
const outcomes: Record<string, string> = {
  unanswered: "Found no answer",
  clarifying: "Asked what was meant",
  refused: "The message was blocked",
  cancelled: "Stopped",
  for_staff: "Passed to staff",
};
const stepNames: Record<string, string> = {
  guard: "Guards",
  route: "Routing",
  [FALLBACK]: "Answering from the records",
};

export function Route({ facts, steps }: Props) {
  const { outcome, intent, specialist, confidence, model } = facts;
  const author = steps.some(({ name }) => name === FALLBACK)
    ? `The records, in place of ${model ?? "the model"}`
    : (model ?? "The records, with no language model");
  return (
    <Part title="Route">
      <Pairs
        pairs={{
          Outcome: outcomes[outcome] ?? inWords(outcome),
          Intent: intent && inWords(intent),
          Confidence: confidence !== null && formatShare(confidence, 1),
          Specialist: specialist && inWords(specialist),
          "Answered by": intent && author,
        }}
      />
    </Part>
  );
}

export function Timings({ facts, steps }: Props) {
  const { startedAt, firstWordMs, totalMs, model, inputTokens, outputTokens } = facts;
  const tokens = `${formatCount(inputTokens)} in, ${formatCount(outputTokens)} out`;
  return (
    <Part title="Timings and tokens">
      <Pairs
        pairs={{
          Asked: formatMoment(startedAt),
          ...Object.fromEntries(
            steps.map(({ name, ms }) => [stepNames[name] ?? inWords(name), formatDuration(ms)]),
          ),
          "First word": firstWordMs !== null && formatDuration(firstWordMs),
          "Whole answer": formatDuration(totalMs),
          Tokens: inputTokens + outputTokens > 0 ? tokens : model ? "Not reported" : "None",
        }}
      />
    </Part>
  );
}
