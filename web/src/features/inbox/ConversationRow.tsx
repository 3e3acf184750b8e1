import type { Listed } from "../../protocol/inbox";
import { Age } from "../../ui/console/Age";
import { Avatar } from "../../ui/console/Avatar";
import { RedactedText } from "../../ui/RedactedText";
import { Standing } from "../conversation/Standing";
import { urlOf, type View } from "./lists";
import { ReplyDot } from "./ReplyDot";

const LEADS = { shopper: "", card: "", assistant: "Assistant: ", staff: "Staff: ", note: "Note: " };

export function ConversationRow({ listed, view }: { listed: Listed; view: View }) {
  const { id, box, name, speaker, preview, assigneeName, waitingSince, updatedAt } = listed;
  const isSearching = view.search !== "";
  const needsReply = !isSearching && box === "staff" && speaker === "shopper";
  return (
    <li>
      <a
        className="inbox-row"
        href={urlOf({ ...view, threadId: id })}
        aria-current={id === view.threadId ? "true" : undefined}
        data-box={box}
      >
        <Avatar name={name} />
        <strong className="truncated">{name ?? "Guest"}</strong>
        <span className="inbox-row-age">
          {needsReply && <ReplyDot />}
          <Age of={waitingSince ?? updatedAt} />
        </span>
        <p dir="auto">
          {LEADS[speaker]}
          <RedactedText text={preview} />
        </p>
        {(isSearching || view.list === "team") && <Standing box={box} assignee={assigneeName} />}
      </a>
    </li>
  );
}
