import { Lock } from "lucide-react";
import type { Deed } from "../../protocol/timeline";
import { Clock } from "./Byline";

const DONE: Partial<Record<Deed["action"], string>> = {
  claim: "claimed the conversation",
  assign: "assigned the conversation to",
  resolved: "resolved the conversation",
  handed_back: "handed back to the assistant",
  removed: "left the team",
  done: "marked a request as done",
  turned_down: "turned a request down",
};

export function DeedView({ deed: { action, memberName, text }, at }: { deed: Deed; at?: number }) {
  const isAssigning = action === "assign";
  return (
    <>
      {DONE[action] && (
        <p className="deed">
          <span>
            <strong>{memberName}</strong> {DONE[action]} {isAssigning && <strong>{text}</strong>} ·{" "}
            <Clock at={at} />
          </span>
        </p>
      )}
      {text && !isAssigning && (
        <div className="private-note" role="note" aria-label="Private note">
          <p className="byline">
            <Lock /> <strong>Private note</strong> {memberName} · <Clock at={at} />
          </p>
          <p dir="auto">{text}</p>
        </div>
      )}
    </>
  );
}
