import { FlaskConical, ShieldCheck, ShieldQuestionMark, UserLock } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { Briefing, Details, Proof } from "../../protocol/inbox";
import { draftUrl } from "../../protocol/tests";
import { withQuery } from "../../runtime/console/api";
import { useMember } from "../../runtime/console/session";
import { Badge, type Tone } from "../../ui/console/Badge";
import { formatMoment } from "../../ui/dates";
import { OrderCard } from "../cards/OrderCard";
import { Revealed } from "./Revealed";
import "./dossier.css";

const IDENTITIES: Partial<Record<Proof, string>> = {
  sign_in: "Verified: signed in to the shop",
  code: "Verified by an emailed code",
  lapsed_code: "Verified by an emailed code, over an hour ago",
};
const EMAILS: Record<Proof, [Tone, string]> = {
  sign_in: ["good", "Verified"],
  code: ["good", "Verified"],
  lapsed_code: ["neutral", "Verified earlier"],
  replies: ["neutral", "Confirmed for replies"],
  typed: ["warning", "Unverified"],
};
const REASONS: Record<Briefing["reason"], string> = {
  asked: "Asked for a person",
  angry: "Seems angry",
  unsure: "Not understood",
  failed: "Repeated misses",
  staff: "Staff stepped in",
};

export function DetailsPanel({ threadId, details }: { threadId: string; details: Details }) {
  const { handoff, orders, orderCount, orderLinks, ordersNote, proof } = details;
  const isAdmin = useMember().role === "admin";
  return (
    <div className="dossier">
      <Part title="Shopper">
        <Identity details={details} />
      </Part>
      {handoff && (
        <Part title={["waiting", "staff"].includes(handoff.state) ? "Handoff" : "Last handoff"}>
          <p>
            <Revealed text={handoff.summary} values={details.placeholders} />
          </p>
          <Facts handoff={handoff} />
        </Part>
      )}
      <Part title={orderCount > orders.length ? `Latest of ${orderCount} orders` : "Orders"}>
        {orders.map((order) => (
          <Fragment key={order.id}>
            <OrderCard order={order} />
            {orderLinks[order.id] && (
              <p>
                <a href={orderLinks[order.id]} target="_blank" rel="noreferrer">
                  Open {order.id} in the shop
                </a>
              </p>
            )}
          </Fragment>
        ))}
        {ordersNote && <p className="muted">{ordersNote}</p>}
        {orders.length === 0 && !ordersNote && (
          <p className="muted">
            {proof ? "None on record." : "Shown once the shopper is verified."}
          </p>
        )}
      </Part>
      <a className="button" href={draftUrl(threadId)}>
        <FlaskConical /> Save as a test
      </a>
      {isAdmin && (
        <a className="button" href={withQuery("/console/people", { conversation: threadId })}>
          <UserLock /> Export or erase
        </a>
      )}
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="dossier-part">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Identity({ details: { proof, emails, replyAddress } }: { details: Details }) {
  const verified = proof && IDENTITIES[proof];
  return (
    <>
      <p className="dossier-identity" data-tone={verified ? "good" : "warning"}>
        {verified ? <ShieldCheck /> : <ShieldQuestionMark />}
        {verified ?? "Not verified: a guest who could be anyone"}
      </p>
      {Object.entries(emails).map(([email, how]) => (
        <p key={email} className="dossier-email">
          {email} <Badge tone={EMAILS[how][0]}>{EMAILS[how][1]}</Badge>
        </p>
      ))}
      {replyAddress && (
        <p className="muted">Replies that they miss are emailed to {replyAddress}.</p>
      )}
    </>
  );
}

function Facts({ handoff }: { handoff: Briefing }) {
  const { reason, requestedAt, intent, confidence, attempts, errors } = handoff;
  const facts = {
    Reason: REASONS[reason],
    Since: formatMoment(requestedAt),
    Intent: intent?.replaceAll("_", " ") ?? "Unknown",
    Confidence: confidence === null ? "Unknown" : `${Math.round(100 * confidence)}%`,
    "Failed tries": attempts,
    Errors: errors.join("; ") || "None",
  };
  return (
    <dl className="dossier-facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
