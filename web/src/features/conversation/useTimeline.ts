import { useEffect, useRef, useState } from "react";
import { threadPath } from "../../protocol/inbox";
import { emptyTimeline, reduceTimeline, type Timeline } from "../../protocol/timeline";
import { follow } from "../../runtime/console/follow";

/** The thread's log, live. It is undefined until all that was stored has come. */
export function useTimeline(threadId: string) {
  const [timeline, setTimeline] = useState<Timeline>();
  const reconnect = useRef<() => void>(undefined);

  useEffect(() => {
    const mounted = new AbortController();
    let known = emptyTimeline;
    reconnect.current = follow(`${threadPath(threadId)}/events`, mounted.signal, {
      restsWhenHidden: true,
      cursor: () => known.conversation.lastEventId,
      take(batch, headers) {
        known = reduceTimeline(known, batch);
        const stored = Number(headers.get("X-Last-Event-ID"));
        if (known.conversation.lastEventId >= stored) setTimeline(known);
      },
    });
    return () => mounted.abort();
  }, [threadId]);

  return { timeline, resync: () => reconnect.current?.() };
}
