import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import { useThreadState } from "../../runtime/hooks";
import { isLoading } from "../../runtime/threadState";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";
import { Skeleton } from "../../ui/Skeleton";
import { useFollowScroll } from "../../ui/useFollowScroll";
import { TurnList } from "./TurnList";
import { Welcome } from "./Welcome";
import "./transcript.css";

export function Transcript() {
  const state = useThreadState();
  const isEmpty = state.conversation.messages.length === 0 && !state.outgoing;
  const { scrollerRef, contentRef, isAtBottom, scrollToBottom } = useFollowScroll(!isEmpty);
  useEffect(() => {
    if (state.sentCount > 0) scrollToBottom();
  }, [state.sentCount, scrollToBottom]);

  return (
    <div className="transcript">
      {/* Not role="log", which would read every token aloud. The Announcer speaks instead. */}
      <div
        ref={scrollerRef}
        className="transcript-scroller"
        role="region"
        aria-label={phrases.transcript.label}
        tabIndex={0}
      >
        <div ref={contentRef} className="transcript-content">
          {isLoading(state) ? <Skeleton /> : isEmpty ? <Welcome /> : <TurnList />}
        </div>
      </div>
      {!isAtBottom && (
        <IconButton
          className="jump-to-latest"
          icon={ArrowDown}
          label={phrases.transcript.jumpToLatest}
          onClick={() => {
            scrollToBottom();
            scrollerRef.current?.focus();
          }}
        />
      )}
    </div>
  );
}
