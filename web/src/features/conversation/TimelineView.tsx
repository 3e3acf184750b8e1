import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useImperativeHandle, useState, type Ref } from "react";
import type { Details } from "../../protocol/inbox";
import type { Timeline } from "../../protocol/timeline";
import { useLocation } from "../../runtime/console/location";
import { Button } from "../../ui/console/Button";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { useFollowScroll } from "../../ui/useFollowScroll";
import { MomentView } from "./MomentView";
import "./timeline.css";

const STRETCH = 50;

export interface TimelineHandle {
  showLatest: () => void;
}

interface Props {
  ref: Ref<TimelineHandle>;
  threadId: string;
  timeline: Timeline;
  details: Details;
}

export function TimelineView({ ref, threadId, timeline, details }: Props) {
  const { conversation, moments } = timeline;
  const { scrollerRef, contentRef, isAtBottom, scrollToBottom, stopFollowing } = useFollowScroll();
  useImperativeHandle(ref, () => ({ showLatest: scrollToBottom }));
  const linked = useLocation().query.get("run");
  const [start, setStart] = useState(() => {
    const wanted = moments.findIndex(({ runId }) => runId === linked);
    return Math.max(0, Math.min(moments.length - STRETCH, wanted < 0 ? Infinity : wanted));
  });
  const showTurn = useEffectEvent((runId: string) => {
    const turn = contentRef.current?.querySelector(`[data-run="${CSS.escape(runId)}"]`);
    if (turn) stopFollowing();
    turn?.scrollIntoView({ block: "center" });
  });
  useEffect(() => {
    if (linked) showTurn(linked);
  }, [linked]);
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
