import { Check, CircleAlert, PackageCheck } from "lucide-react";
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
import { Notice } from "../../ui/Notice";
import { ActionDetails } from "../actions/ActionDetails";
import "../actions/actions.css";
import "./requests.css";

interface StaffRequest extends Pick<Action, "id" | "status" | "title" | "details"> {
  threadId: string;
  email: string;
  orderUrl: string | null;
  note: string | null;
  requestedAt: string;
}

interface Decision {
  request: StaffRequest;
  status: "done" | "turned_down";
}

/** For a change that staff make, and for a call whose outcome they find out. */
const WORDS = {
  change: {
    done: [
      "Mark done",
      "This tells the shopper that it is done. It does not change the order in your shop.",
    ],
    turned_down: ["Turn down", "This tells the shopper, and lets them ask again."],
  },
  call: {
    done: ["It went through", "This tells the shopper. Nothing is sent to your system."],
    turned_down: [
      "It did not",
      "This tells the shopper that it did not go through. Nothing is sent to your system.",
    ],
  },
} as const;

const wordsFor = ({ status }: StaffRequest) => WORDS[status === "unknown" ? "call" : "change"];

export function RequestsPage() {
  const requests = useResource<StaffRequest[]>("/requests");
  const [decision, setDecision] = useState<Decision>();
  useInboxChanges(requests.reload);
  return (
    <Page
      title="Requests"
      description="What shoppers have confirmed and is left to you, oldest first. See to each in your own system, then mark it here."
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
              Cancellations, address changes, returns and exchanges appear here, and any tool call
              that got no answer.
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
  request: StaffRequest;
  onDecide: (decision: Decision) => void;
}) {
  const { title, details, email, note, requestedAt, threadId, orderUrl } = request;
  const words = wordsFor(request);
  const { language } = useBusiness();
  return (
    <li className="panel order-request">
      <div>
        <h2 lang={language}>{title}</h2>
        <p className="muted">
          {[email, formatMoment(requestedAt)].filter(Boolean).join(" · ")} ·{" "}
          <a href={conversationUrl(threadId)}>Conversation</a>
          {orderUrl && (
            <>
              {" · "}
              <a href={orderUrl} target="_blank" rel="noreferrer">
                Order
              </a>
            </>
          )}
        </p>
      </div>
      <ActionDetails details={details} lang={language} />
      {note && (
        <Notice icon={CircleAlert} tone="warning">
          {note}
        </Notice>
      )}
      <div className="row">
        <Button onClick={() => onDecide({ request, status: "turned_down" })}>
          {words.turned_down[0]}
        </Button>
        <Button icon={Check} onClick={() => onDecide({ request, status: "done" })}>
          {words.done[0]}
        </Button>
      </div>
    </li>
  );
}

function DecisionDialog({ request, status, onClose }: Decision & { onClose: () => void }) {
  const isDone = status === "done";
  const [submit, effect] = wordsFor(request)[status];
  return (
    <FormDialog
      title={request.title}
      submit={submit}
      kind={isDone ? "primary" : "danger"}
      onSubmit={({ note }) => api.post(`/requests/${request.id}`, { status, note })}
      onClose={onClose}
    >
      <p>{effect}</p>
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
