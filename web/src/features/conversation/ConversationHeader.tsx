import { ArrowLeft, Bot, Check, PanelRight, UserRoundPen } from "lucide-react";
import { useState } from "react";
import { hasStatus } from "../../protocol/errors";
import { threadPath, type Details } from "../../protocol/inbox";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { useShortcuts } from "../../ui/console/useShortcuts";
import { IconButton } from "../../ui/IconButton";
import { useTask } from "../../ui/useTask";
import { AssignDialog, EndingDialog } from "./dialogs";
import { Standing } from "./Standing";
import { useHold } from "./useHold";

interface Props {
  threadId: string;
  details: Details;
  backUrl: string;
  onDetails: () => void;
}

export function ConversationHeader({ threadId, details, backUrl, onDetails }: Props) {
  const { isMine, colleague, canClaim, canAssign, canEnd } = useHold(details);
  const [dialog, setDialog] = useState<"resolve" | "hand-back" | "assign">();
  const claiming = useTask();
  const claim = () => claiming.run(() => api.post(`${threadPath(threadId)}/claim`));
  const resolve = () => setDialog("resolve");
  const handBack = () => setDialog("hand-back");
  const close = () => setDialog(undefined);
  const isMoot = hasStatus(claiming.error, 409) ? !colleague : isMine;
  useShortcuts({ c: claim, ...(canEnd && { e: resolve, b: handBack }) });

  return (
    <>
      <div className="talk-header">
        <a className="icon-button talk-back" href={backUrl} aria-label="Back to the list">
          <ArrowLeft />
        </a>
        <div className="talk-title">
          <h2 className="truncated">{details.name ?? "Guest"}</h2>
          <Standing box={details.box} assignee={isMine ? "you" : details.handoff?.assigneeName} />
        </div>
        {canAssign && (
          <IconButton icon={UserRoundPen} label="Assign" onClick={() => setDialog("assign")} />
        )}
        {canEnd && <IconButton icon={Bot} label="Hand back" onClick={handBack} />}
        {canEnd && !isMine && <IconButton icon={Check} label="Resolve" onClick={resolve} />}
        {isMine && (
          <Button icon={Check} onClick={resolve}>
            Resolve
          </Button>
        )}
        {canClaim && (
          <Button
            kind={details.box === "waiting" ? "primary" : "plain"}
            isBusy={claiming.isBusy}
            onClick={claim}
          >
            Claim
          </Button>
        )}
        <IconButton
          className="talk-details"
          icon={PanelRight}
          label="Details"
          onClick={onDetails}
        />
      </div>
      {claiming.error !== undefined && !isMoot && (
        <div className="talk-problem">
          <Problem error={claiming.error} />
        </div>
      )}
      {dialog === "assign" && <AssignDialog threadId={threadId} onClose={close} />}
      {dialog && dialog !== "assign" && (
        <EndingDialog threadId={threadId} ending={dialog} onClose={close} />
      )}
    </>
  );
}
