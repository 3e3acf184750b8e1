import { Badge } from "../../ui/console/Badge";
import { formatDuration, inWords } from "../../ui/console/figures";
import { ExternalLink } from "../../ui/ExternalLink";
import { recordUrl } from "../../ui/urls";
import type { Explanation } from "./explanation";
import { Part } from "./Part";

const tones = { passed: "good", redacted: "warning", blocked: "danger" } as const;

export function Sources({ sources }: Explanation) {
  if (sources.length === 0) return null;
  return (
    <Part title="Sources">
      <ul className="why-list">
        {sources.map(({ title, section, excerpt, url }, index) => (
          <li key={index}>
            <strong>
              <ExternalLink href={recordUrl(url)}>{title}</ExternalLink>
              {section && ` › ${section}`}
            </strong>
            <p className="muted">{excerpt}</p>
          </li>
        ))}
      </ul>
    </Part>
  );
}

export function Calls({ calls }: Explanation) {
  if (calls.length === 0) return null;
  return (
    <Part title="Tool calls">
      <ul className="why-list">
        {calls.map(({ id, tool, arguments: given, summary, result, ms }) => (
          <li key={id}>
            <p className="why-line">
              <strong>
                <code>{tool}</code>
              </strong>
              {ms !== null && <span className="muted">{formatDuration(ms)}</span>}
            </p>
            <code className="muted">{JSON.stringify(given)}</code>
            {result !== null && (
              <details>
                <summary>{summary ?? "Result"}</summary>
                <pre>{JSON.stringify(result, null, 2)}</pre>
              </details>
            )}
          </li>
        ))}
      </ul>
    </Part>
  );
}

export function Verdicts({ verdicts }: Explanation) {
  if (verdicts.length === 0) return null;
  return (
    <Part title="Guards">
      <ul className="why-list">
        {verdicts.map(({ stage, guard, verdict, reason }, index) => (
          <li key={index}>
            <p className="why-line">
              <span>
                {inWords(guard)} <span className="muted">· {stage}</span>
              </span>
              <Badge tone={tones[verdict]}>{inWords(verdict)}</Badge>
            </p>
            {verdict !== "passed" && <p className="muted">{reason}</p>}
          </li>
        ))}
      </ul>
    </Part>
  );
}
