import type { Message } from "@ag-ui/core";
import { activityOf } from "../../protocol/activities";
import type { Turn } from "../../protocol/turns";
import { useBusiness } from "../../runtime/hooks";
import { ADD_TO_CART } from "../../runtime/surroundings";
import { Markdown } from "../../ui/markdown/Markdown";
import { closeOpenBold } from "../../ui/markdown/closeOpenBold";
import { CartCall } from "../cart/CartCall";
import { StaffMessage } from "../handoff/StaffMessage";
import { ActivityView } from "./ActivityView";
import { ToolActivity } from "./ToolActivity";

export function Reply({ message, turn }: { message: Message; turn: Turn }) {
  const { language } = useBusiness();
  const activity = activityOf(message);
  if (activity) return <ActivityView activity={activity} />;
  // A tool's result is shown beside its call.
  if (message.role !== "assistant") return null;
  const { name, content, toolCalls = [] } = message;
  if (name) return <StaffMessage name={name} text={content ?? ""} />;

  const isWhole = turn.run?.status === "finished";
  return (
    <>
      {content && <Markdown text={isWhole ? content : closeOpenBold(content)} lang={language} />}
      {toolCalls.map((call) => {
        const View = call.function.name === ADD_TO_CART ? CartCall : ToolActivity;
        return <View key={call.id} call={call} turn={turn} />;
      })}
    </>
  );
}
