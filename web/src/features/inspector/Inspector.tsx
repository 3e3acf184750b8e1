import { X } from "lucide-react";
import { useBusiness, useThread, useThreadState } from "../../runtime/hooks";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";
import { EventLog } from "./EventLog";
import { StateTable } from "./StateTable";
import { VerdictList } from "./VerdictList";
import "./inspector.css";

export function Inspector({ onClose }: { onClose: () => void }) {
  const { engine } = useBusiness();
  const { id, events } = useThread();
  const { conversation } = useThreadState();
  return (
    <aside className="inspector" aria-label={phrases.inspector.title}>
      <div className="panel-heading">
        <h2>{phrases.inspector.title}</h2>
        <span className="badge" data-tone="neutral">
          {phrases.inspector.engine[engine]}
        </span>
        <IconButton icon={X} label={phrases.close} onClick={onClose} />
      </div>
      <div className="inspector-summary" tabIndex={0}>
        <h3>{phrases.inspector.state}</h3>
        <StateTable state={conversation.state} />
        <h3>{phrases.inspector.guardrails}</h3>
        <VerdictList conversation={conversation} />
      </div>
      <h3>{phrases.inspector.events}</h3>
      <EventLog key={id} events={events} />
    </aside>
  );
}
