import type { Message } from "@ag-ui/core";
import { activityOf } from "../../protocol/activities";
import { textOf } from "../../protocol/messages";
import { Markdown } from "../../ui/markdown/Markdown";
import { ActionCard } from "../actions/ActionCard";
import { OrderCard } from "../cards/OrderCard";
import { ProductList } from "../cards/ProductList";
import { VerdictNotice } from "../transcript/VerdictNotice";
import { Excerpts } from "./Excerpts";
import "../transcript/transcript.css";

/** What the shopper was shown, with nothing to press in their place. */
export function Shown({ message }: { message: Message }) {
  if (message.role === "assistant") {
    return (
      <div className="bubble">
        <Markdown text={textOf(message)} />
      </div>
    );
  }
  if (message.role === "activity" && message.activityType === "handoff") {
    return <p className="told">Shopper was told: “{message.content.text}”</p>;
  }
  const activity = activityOf(message);
  switch (activity?.activityType) {
    case "guardrail":
      return (
        activity.content.verdict === "blocked" && <VerdictNotice guardrail={activity.content} />
      );
    case "products":
      return <ProductList products={activity.content.items} />;
    case "order":
      return <OrderCard order={activity.content} />;
    case "action":
      return <ActionCard action={activity.content} isReadOnly />;
    case "sources":
      return <Excerpts sources={activity.content.items} />;
    default:
      return null;
  }
}
