import { ArrowLeftRight, MapPin, PackageX, Undo2, type LucideIcon } from "lucide-react";
import { useId } from "react";
import type { Action } from "../../protocol/activities";
import { useBusiness } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";
import { RedactedText } from "../../ui/RedactedText";
import { ActionButtons } from "./ActionButtons";
import { ActionDetails } from "./ActionDetails";
import { ActionTitle } from "./ActionTitle";
import "../cards/cards.css";
import "./actions.css";

const icons: Record<Action["kind"], LucideIcon> = {
  cancel: PackageX,
  change_address: MapPin,
  return: Undo2,
  exchange: ArrowLeftRight,
};

const tones: Record<Action["status"], string> = {
  pending: "warning",
  requested: "good",
  done: "good",
  declined: "neutral",
  dropped: "neutral",
  refused: "danger",
  turned_down: "danger",
};

export function ActionCard({ action, isReadOnly }: { action: Action; isReadOnly?: boolean }) {
  const { language } = useBusiness();
  const explanationId = useId();
  const { kind, title, details, status, consequence, note } = action;
  const Icon = icons[kind];
  const isPending = status === "pending";
  const explanation = isPending ? consequence : note;
  return (
    <div
      className="card record-card action-card"
      role="group"
      aria-label={title}
      data-status={status}
    >
      <div className="card-heading">
        <Icon />
        <h3 lang={language}>
          <ActionTitle action={action} />
        </h3>
        <span className="badge" data-tone={tones[status]}>
          {phrases.action.status[status]}
        </span>
      </div>
      {details.length > 0 && <ActionDetails details={details} lang={language} />}
      {explanation && (
        <p id={explanationId} lang={language}>
          <RedactedText text={explanation} />
        </p>
      )}
      {isPending && !isReadOnly && <ActionButtons action={action} consequenceId={explanationId} />}
    </div>
  );
}
