import { ArrowDown } from "lucide-react";
import { useState } from "react";
import type { Details } from "../../protocol/inbox";
import type { Timeline } from "../../protocol/timeline";
import { Button } from "../../ui/console/Button";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { useFollowScroll } from "../../ui/useFollowScroll";
import { MomentView } from "./MomentView";

const STRETCH = 50;

interface Props {
  threadId: string;
  timeline: Timeline;
  details: Details;
}

export function TimelineView({ threadId, timeline: { conversation, moments }, details }: Props) {
  const { scrollerRef, contentRef, isAtBottom, scrollToBottom } = useFollowScroll();
  const [start, setStart] = useState(Math.max(0, moments.length - STRETCH));
  const messages = new Map(conversation.messages.map((message) => [message.id, message]));
  const runs = new Map(conversation.runs.map((run) => [run.id, run]));
  return (
    <div className="timeline">
      <div
        ref={scrollerRef}
        className="timeline-scroller"
        role="log"
        aria-label="Transcript"
        tabIndex={0}
      >
        <div ref={contentRef} className="timeline-content">
          {start > 0 && (
            <Button kind="quiet" onClick={() => setStart(Math.max(0, start - STRETCH))}>
              Show earlier messages
            </Button>
          )}
          {moments.slice(start).map((moment) => (
            <ErrorBoundary key={moment.runId}>
              <MomentView
                threadId={threadId}
                moment={moment}
                run={runs.get(moment.runId)}
                messages={moment.messageIds.flatMap((id) => messages.get(id) ?? [])}
                details={details}
              />
            </ErrorBoundary>
          ))}
        </div>
      </div>
      {!isAtBottom && (
        <Button icon={ArrowDown} onClick={scrollToBottom}>
          Latest
        </Button>
      )}
    </div>
  );
}
