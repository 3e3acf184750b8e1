import type { Source } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";
import { SourceChip } from "./SourceChip";
import "./sources.css";

export function SourceList({ sources }: { sources: Source[] }) {
  if (sources.length === 0) return null;
  return (
    <div className="sources" role="group" aria-label={phrases.sources.label}>
      <span aria-hidden="true">{phrases.sources.label}</span>
      {sources.map((source) => (
        <SourceChip key={[source.kind, source.id, source.section].join("/")} source={source} />
      ))}
    </div>
  );
}
