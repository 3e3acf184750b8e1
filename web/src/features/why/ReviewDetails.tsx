import { CircleAlert, Check, Lightbulb, ThumbsDown, ThumbsUp, type LucideIcon } from "lucide-react";
import { Badge } from "../../ui/console/Badge";
import { counted, inWords } from "../../ui/console/figures";
import { RedactedText } from "../../ui/RedactedText";
import type { Explanation, Reviewed } from "./explanation";
import { Part } from "./Part";
import "./why.css";

const dimensions = ["relevance", "accuracy", "tone"] as const;
const unscored: Partial<Record<Reviewed["state"], string>> = {
  pending: "Waiting for the reviewer",
  unreviewed: "Unreviewed",
  unscored: "Nothing to measure",
};

export function ReviewDetails({
  state,
  review,
  reviewer,
  tokens,
  isBrief,
}: Reviewed & { isBrief?: boolean }) {
  const { score, method, issues, suggestions, measured, failure } = review;
  const byModel = [`Reviewer model ${reviewer ?? ""}`, tokens > 0 && counted(tokens, "token")];
  return (
    <div className="review">
      <p className="row">
        {score === null ? (
          <Badge>{unscored[state]}</Badge>
        ) : (
          <Badge tone={state === "fine" ? "good" : "danger"}>{score} of 10</Badge>
        )}
        <span className="muted">
          {method === "signals" ? "Measured signals" : byModel.filter(Boolean).join(" · ")}
        </span>
      </p>
      {score !== null && (
        <dl className="review-scores">
          {dimensions.map((name) => (
            <div key={name}>
              <dt>{inWords(name)}</dt>
              <dd>{review[name] ?? <span className="muted">Not scored</span>}</dd>
            </div>
          ))}
        </dl>
      )}
      <Remarks kind="Issues" icon={CircleAlert} remarks={failure ? [failure] : issues} />
      <Remarks kind="Suggestions" icon={Lightbulb} remarks={suggestions} />
      {!isBrief && <Remarks kind="Measured" icon={Check} remarks={measured} />}
      {!isBrief && method === "signals" && score !== null && (
        <p className="muted">Signals compare words. They cannot tell if a meaning was reversed.</p>
      )}
    </div>
  );
}

function Remarks(props: { kind: string; icon: LucideIcon; remarks: string[] }) {
  if (props.remarks.length === 0) return null;
  return (
    <ul className="review-remarks" aria-label={props.kind}>
      {props.remarks.map((remark, index) => (
        <li key={index}>
          <props.icon />
          {remark}
        </li>
      ))}
    </ul>
  );
}

export function Rating({ isHelpful, comment }: NonNullable<Explanation["rating"]>) {
  return (
    <Part title="Shopper’s rating">
      <p className="row">
        {isHelpful ? <ThumbsUp /> : <ThumbsDown />}
        {isHelpful ? "Helpful" : "Not helpful"}
      </p>
      {comment && (
        <p className="muted">
          <RedactedText text={comment} />
        </p>
      )}
    </Part>
  );
}
