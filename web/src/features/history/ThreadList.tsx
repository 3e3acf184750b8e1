import type { ThreadSummary } from "../../protocol/resources";
import { useThread } from "../../runtime/hooks";
import { formatMoment } from "../../ui/dates";
import { phrases } from "../../ui/phrases";
import { RedactedText } from "../../ui/RedactedText";
import "./history.css";

interface Props {
  threads: ThreadSummary[];
  onChoose: (threadId: string) => void;
}

export function ThreadList({ threads, onChoose }: Props) {
  const openId = useThread().id;
  if (threads.length === 0) return <p className="thread-list-empty">{phrases.history.empty}</p>;
  return (
    <ul className="thread-list">
      {threads.map(({ id, title, updatedAt }) => (
        <li key={id}>
          <button type="button" aria-current={id === openId} onClick={() => onChoose(id)}>
            <span className="thread-title">
              <RedactedText text={title} />
            </span>
            <time dateTime={updatedAt}>{formatMoment(updatedAt)}</time>
          </button>
        </li>
      ))}
    </ul>
  );
}
