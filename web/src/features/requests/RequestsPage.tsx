import { Check, PackageCheck } from "lucide-react";
import { useState } from "react";
import type { Action } from "../../protocol/activities";
import { conversationUrl } from "../../protocol/inbox";
import { api } from "../../runtime/console/api";
import { useInboxChanges } from "../../runtime/console/overview";
import { useResource } from "../../runtime/console/useResource";
import { useBusiness } from "../../runtime/hooks";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { TextArea } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { formatMoment } from "../../ui/dates";
import { ActionDetails } from "../actions/ActionDetails";
import "../actions/actions.css";
import "./requests.css";

interface OrderRequest extends Pick<Action, "id" | "title" | "details"> {
  threadId: string;
  email: string;
  requestedAt: string;
}

interface Decision {
  request: OrderRequest;
  status: "done" | "turned_down";
}

export default function RequestsPage() {
  const requests = useResource<OrderRequest[]>("/requests");
  const [decision, setDecision] = useState<Decision>();
  useInboxChanges(requests.reload);
  return (
    <Page
      title="Order requests"
      description="Changes that shoppers have confirmed, oldest first. Make each in your shop, then mark it here."
    >
      <Loaded resource={requests}>
        {(open) =>
          open.length > 0 ? (
            <ul className="stack" aria-label="Requests">
              {open.map((request) => (
                <RequestItem key={request.id} request={request} onDecide={setDecision} />
              ))}
            </ul>
          ) : (
            <EmptyState icon={PackageCheck} title="No requests are waiting">
              Cancellations, address changes, returns and exchanges appear here.
            </EmptyState>
          )
        }
      </Loaded>
      {decision && <DecisionDialog {...decision} onClose={() => setDecision(undefined)} />}
    </Page>
  );
}

function RequestItem({
  request,
  onDecide,
}: {
  request: OrderRequest;
  onDecide: (decision: Decision) => void;
}) {
  const { title, details, email, requestedAt, threadId } = request;
  const { language } = useBusiness();
  return (
    <li className="panel order-request">
      <div>
        <h2 lang={language}>{title}</h2>
        <p className="muted">
          {[email, formatMoment(requestedAt)].filter(Boolean).join(" · ")} ·{" "}
          <a href={conversationUrl(threadId)}>Conversation</a>
        </p>
      </div>
      <ActionDetails details={details} lang={language} />
      <div className="row">
        <Button onClick={() => onDecide({ request, status: "turned_down" })}>Turn down</Button>
        <Button icon={Check} onClick={() => onDecide({ request, status: "done" })}>
          Mark done
        </Button>
      </div>
    </li>
  );
}

function DecisionDialog({ request, status, onClose }: Decision & { onClose: () => void }) {
  const isDone = status === "done";
  return (
    <FormDialog
      title={request.title}
      submit={isDone ? "Mark done" : "Turn down"}
      kind={isDone ? "primary" : "danger"}
      onSubmit={({ note }) => api.post(`/requests/${request.id}`, { status, note })}
      onClose={onClose}
    >
      <p>
        {isDone
          ? "This tells the shopper that it is done. It does not change the order in your shop."
          : "This tells the shopper, and lets them ask again."}
      </p>
      <TextArea
        label={isDone ? "Note (optional)" : "Reason"}
        name="note"
        hint="The shopper reads this."
        rows={3}
        maxLength={10_000}
        required={!isDone}
      />
    </FormDialog>
  );
}
