import { Badge } from "../../ui/console/Badge";
import { usePolledBacklog } from "./backlog";

export function UndeliveredCount() {
  const count = usePolledBacklog().data?.undelivered.length ?? 0;
  return count > 0 && <Badge tone="danger">{count}</Badge>;
}
