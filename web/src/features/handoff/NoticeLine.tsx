import type { Handoff } from "../../protocol/activities";
import { latestNotice } from "../../protocol/handoff";
import { useThreadState } from "../../runtime/hooks";
import "./handoff.css";

/** A request that still waits is shown by the HandoffCard instead. */
export function NoticeLine({ notice }: { notice: Handoff }) {
  const { conversation } = useThreadState();
  if (notice.status === "waiting" && latestNotice(conversation)?.id === notice.id) return null;
  return (
    <p className="handoff-line" role="note">
      {notice.text}
    </p>
  );
}
