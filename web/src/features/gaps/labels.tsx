import type { Gap } from "../../protocol/gaps";
import { Badge } from "../../ui/console/Badge";

export const GAPS = "/console/gaps";

export function GapBadges({ gap: { kind, hasComeBack } }: { gap: Gap }) {
  return (
    <>
      {kind === "product" && <Badge>Not in the catalogue</Badge>}
      {kind === "off_topic" && <Badge>Read as off topic</Badge>}
      {hasComeBack && <Badge tone="warning">Came back</Badge>}
    </>
  );
}
