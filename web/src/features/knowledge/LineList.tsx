import type { Lines } from "../../protocol/knowledge";
import type { Tone } from "../../ui/console/Badge";
import { formatCount } from "../../ui/console/figures";

interface Props {
  summary: string;
  lines: Lines;
  tone?: Tone;
  isOpen?: boolean;
}

/** Shows nothing when there are no lines. */
export function LineList({ summary, lines: { first, total }, tone, isOpen }: Props) {
  if (total === 0) return null;
  return (
    <details className="line-list" data-mood={tone} open={isOpen}>
      <summary>{summary}</summary>
      <ul>
        {first.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
        {total > first.length && <li>And {formatCount(total - first.length)} more.</li>}
      </ul>
    </details>
  );
}
