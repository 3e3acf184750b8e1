import type { AgentState } from "../../protocol/conversation";
import { phrases } from "../../ui/phrases";

export function StateTable({ state }: { state: AgentState }) {
  const entries = Object.entries(state);
  if (entries.length === 0) return <p className="inspector-empty">{phrases.inspector.empty}</p>;
  return (
    <dl className="inspector-state">
      {entries.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{JSON.stringify(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
