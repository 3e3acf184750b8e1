import type { GapExample } from "../../protocol/gaps";
import { conversationUrl } from "../../protocol/inbox";
import { Badge, type Tone } from "../../ui/console/Badge";
import { Section } from "../../ui/console/Page";
import { formatMoment } from "../../ui/dates";
import { Markdown } from "../../ui/markdown/Markdown";
import { RedactedText } from "../../ui/RedactedText";

const CAUSES: Record<GapExample["cause"], [string, Tone]> = {
  unanswered: ["No answer found", "neutral"],
  unclear: ["Not understood", "neutral"],
  down_vote: ["Voted down", "warning"],
};

export function Examples({ examples }: { examples: GapExample[] }) {
  return (
    <Section title="What shoppers were told" description="The latest, with comments first.">
      <ul className="panel exchanges">
        {examples.map(({ threadId, askedAt, question, answer, cause, comment }) => (
          <li key={threadId}>
            <strong>
              <RedactedText text={question} />
            </strong>
            <div className="muted">
              <Markdown text={answer} />
            </div>
            {comment && (
              <blockquote>
                <RedactedText text={comment} />
              </blockquote>
            )}
            <div className="row">
              <Badge tone={CAUSES[cause][1]}>{CAUSES[cause][0]}</Badge>
              <a href={conversationUrl(threadId)}>Conversation of {formatMoment(askedAt)}</a>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
