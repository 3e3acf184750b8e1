import type { Action } from "../../protocol/activities";
import { useBusiness, useThread, useThreadState } from "../../runtime/hooks";
import { canDecide } from "../../runtime/threadState";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";

interface Props {
  action: Action;
  consequenceId: string;
}

/** They never take the focus, or an Enter meant for the composer could approve. */
export function ActionButtons({ action: { id, confirmLabel }, consequenceId }: Props) {
  const { language } = useBusiness();
  const thread = useThread();
  const state = useThreadState();
  const { decision } = state;
  const answering = (approved: boolean) => ({
    "aria-disabled": !canDecide(state, id),
    "aria-busy": decision?.approved === approved && !decision.failure,
    onClick: () => thread.decide(id, approved),
  });
  return (
    <div className="action-buttons">
      <button
        type="button"
        className="action-confirm"
        lang={language}
        aria-describedby={consequenceId}
        {...answering(true)}
      >
        {confirmLabel}
      </button>
      <button type="button" className="action-decline" {...answering(false)}>
        {phrases.action.decline}
      </button>
      {decision?.failure && (
        <ErrorNotice
          lead={phrases.action.unsure}
          error={decision.failure.error}
          onRetry={() => thread.decide(id, decision.approved)}
        />
      )}
    </div>
  );
}
