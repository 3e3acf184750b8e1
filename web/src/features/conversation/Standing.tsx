import type { Box } from "../../protocol/inbox";
import { Badge } from "../../ui/console/Badge";

/** Who has a conversation. */
export function Standing({ box, assignee }: { box: Box; assignee?: string | null }) {
  if (box === "waiting") return <Badge tone="warning">Waiting</Badge>;
  if (box === "staff") return <Badge tone="good">With {assignee}</Badge>;
  return <Badge>{box === "bot" ? "With the assistant" : "Resolved"}</Badge>;
}
