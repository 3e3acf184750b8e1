import type { Activity } from "../../protocol/activities";
import { ActionCard } from "../actions/ActionCard";
import { OrderCard } from "../cards/OrderCard";
import { TableCard } from "../cards/TableCard";
import { ProductOffers } from "../cart/ProductOffers";
import { NoticeLine } from "../handoff/NoticeLine";
import { SourceList } from "../sources/SourceList";
import { VerdictNotice } from "./VerdictNotice";

export function ActivityView({ activity }: { activity: Activity }) {
  switch (activity.activityType) {
    case "guardrail":
      return <VerdictNotice guardrail={activity.content} />;
    case "products":
      return <ProductOffers products={activity.content.items} />;
    case "order":
      return <OrderCard order={activity.content} />;
    case "table":
      return <TableCard table={activity.content} />;
    case "action":
      return <ActionCard action={activity.content} />;
    case "handoff":
      return <NoticeLine notice={activity.content} />;
    case "sources":
      return <SourceList sources={activity.content.items} />;
    default:
      return null;
  }
}
