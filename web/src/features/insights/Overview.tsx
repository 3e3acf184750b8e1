import { counted, formatCount, formatDuration, formatShare } from "../../ui/console/figures";
import { Headlines } from "../../ui/console/Headlines";
import { conversationsIn, type Insights } from "./insights";

export function Overview({ total, turns, firstReply }: Insights) {
  const all = conversationsIn(total);
  const shareOf = (name: string, count: number) => ({
    name,
    value: formatShare(count, all),
    detail: counted(count, "conversation"),
  });
  return (
    <Headlines
      figures={[
        { name: "Conversations", value: formatCount(all), detail: counted(turns, "message") },
        shareOf("Helped", total.endings.helped),
        shareOf("Handed off", total.endings.handed_off),
        {
          name: "First staff reply",
          value: firstReply ? formatDuration(firstReply.median) : "–",
          detail: firstReply ? `Median; p95 ${formatDuration(firstReply.p95)}` : "No replies yet",
        },
      ]}
    />
  );
}
