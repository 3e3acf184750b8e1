import { useCount, useWaitingCount } from "../../runtime/console/overview";
import { Badge } from "../../ui/console/Badge";

export function WaitingCount() {
  const count = useWaitingCount();
  return count !== "0" && <Badge tone="warning">{count}</Badge>;
}

export function RequestCount() {
  const count = useCount("requests") ?? "0";
  return count !== "0" && <Badge>{count}</Badge>;
}
