import { memo, useState } from "react";
import type { AgentEvent, LoggedEvent } from "../../protocol/events";

export const EventRow = memo(function EventRow({ logged: { id, event } }: { logged: LoggedEvent }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
        <summary>
          <span className="event-id">{id}</span>
          <span>{event.type}</span>
          <span className="event-gist">{gistOf(event)}</span>
        </summary>
        {isOpen && <pre>{JSON.stringify(event, null, 2)}</pre>}
      </details>
    </li>
  );
});

function gistOf(event: AgentEvent): string | undefined {
  switch (event.type) {
    case "STEP_STARTED":
    case "STEP_FINISHED":
      return event.stepName;
    case "SUBAGENT_STARTED":
      return event.name;
    case "TOOL_CALL_START":
      return event.toolCallName;
    case "TOOL_CALL_ARGS":
    case "TEXT_MESSAGE_CONTENT":
      return event.delta;
    case "ACTIVITY_SNAPSHOT":
      return event.activityType;
    case "RUN_FINISHED":
      return event.outcome?.type;
    case "RUN_ERROR":
      return event.code;
    default:
      return undefined;
  }
}
