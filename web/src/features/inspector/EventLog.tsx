import { useState } from "react";
import type { LoggedEvent } from "../../protocol/events";
import { phrases } from "../../ui/phrases";
import { useFollowScroll } from "../../ui/useFollowScroll";
import { EventRow } from "./EventRow";

const PAGE_SIZE = 300;

export function EventLog({ events }: { events: readonly LoggedEvent[] }) {
  const { scrollerRef, contentRef, stopFollowing } = useFollowScroll();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const earlierCount = Math.min(events.length - limit, PAGE_SIZE);
  // Opening a row makes the log grow, which must not scroll that row away.
  return (
    <div ref={scrollerRef} className="event-log" onClick={stopFollowing}>
      <div ref={contentRef}>
        {events.length === 0 && <p className="inspector-empty">{phrases.inspector.empty}</p>}
        {earlierCount > 0 && (
          <button type="button" className="text-button" onClick={() => setLimit(limit + PAGE_SIZE)}>
            {phrases.inspector.showEarlier(earlierCount)}
          </button>
        )}
        <ol aria-label={phrases.inspector.events}>
          {events.slice(-limit).map((logged) => (
            <EventRow key={logged.id} logged={logged} />
          ))}
        </ol>
      </div>
    </div>
  );
}
