import type { Order } from "../../protocol/activities";
import { formatDay } from "../../ui/dates";
import { ExternalLink } from "../../ui/ExternalLink";
import { phrases } from "../../ui/phrases";
import { recordUrl } from "../../ui/urls";

const DATES = ["placedOn", "estimatedDelivery", "deliveredOn"] as const;

export function OrderFacts({ order }: { order: Order }) {
  const dates = DATES.flatMap((name) =>
    order[name] ? [{ label: phrases.order[name], value: formatDay(order[name]) }] : [],
  );
  const parcels = order.tracking.map(({ number, carrier, url }) => ({
    label: phrases.order.tracking(carrier),
    value: <ExternalLink href={recordUrl(url)}>{number}</ExternalLink>,
  }));
  const facts = [...dates, ...parcels];
  if (facts.length === 0) return null;
  return (
    <dl>
      {facts.map(({ label, value }, index) => (
        <div key={index} className="order-row">
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
