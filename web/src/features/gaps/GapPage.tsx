import { BellOff, RotateCcw } from "lucide-react";
import type { GapDetail } from "../../protocol/gaps";
import { api } from "../../runtime/console/api";
import { useResource } from "../../runtime/console/useResource";
import { BackLink } from "../../ui/console/BackLink";
import { Button } from "../../ui/console/Button";
import { counted } from "../../ui/console/figures";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { formatMoment } from "../../ui/dates";
import { Notice } from "../../ui/Notice";
import { useTask } from "../../ui/useTask";
import { Answering } from "./Answering";
import { Examples } from "./Examples";
import { GapBadges, GAPS } from "./labels";
import { Proofs } from "./Proofs";

export function GapPage({ id }: { id: string }) {
  const path = `/gaps/${encodeURIComponent(id)}`;
  const resource = useResource<GapDetail>(path);
  const task = useTask();
  const gap = resource.data;
  const isOpen = gap?.state === "open";
  const actions = (
    <>
      <BackLink href={GAPS}>All gaps</BackLink>
      {gap && (
        <Button
          icon={isOpen ? BellOff : RotateCcw}
          isBusy={task.isBusy}
          onClick={() => task.run(() => api.post(`${path}/${isOpen ? "dismiss" : "reopen"}`))}
        >
          {isOpen ? "Dismiss" : "Reopen"}
        </Button>
      )}
    </>
  );
  return (
    <Page title={gap?.title ?? "Gap"} description={gap && <Counts gap={gap} />} actions={actions}>
      <Problem error={task.error} />
      <Loaded resource={resource}>
        {(loaded) => (
          <>
            {loaded.state === "open" && <Answering gap={loaded} />}
            {loaded.state === "answered" && <Proofs gap={loaded} />}
            {loaded.state === "dismissed" && (
              <Notice icon={BellOff}>
                Dismissed. It comes back if it is asked in three more conversations.
              </Notice>
            )}
            <Examples examples={loaded.examples} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Counts({ gap }: { gap: GapDetail }) {
  const votes = gap.downVotes > 0 && `voted down ${counted(gap.downVotes, "time")}`;
  const last = `last asked ${formatMoment(gap.lastSeen)}`;
  return (
    <span className="row">
      {[counted(gap.conversations, "conversation"), votes, last].filter(Boolean).join(" · ")}
      <GapBadges gap={gap} />
    </span>
  );
}
