import { counted, inWords } from "../../ui/console/figures";
import { Card } from "./Card";
import { Bars } from "./charts/Bars";
import { Ranking } from "./charts/Ranking";
import { named, totalOf, type Insights } from "./insights";
import * as labels from "./labels";

const MOST_TOPICS = 8;

export function Topics({ topics, unanswered }: Insights) {
  const rest = topics.slice(MOST_TOPICS - 1);
  const shares = named(topics, labels.topics);
  if (rest.length > 1) {
    shares.splice(MOST_TOPICS - 1, rest.length, { name: "Other topics", count: totalOf(rest) });
  }
  const description = `${counted(totalOf(topics), "question")}; ${unanswered} found no answer`;
  return (
    <Card title="Topics" description={description}>
      <Ranking shares={shares} empty="No questions yet." />
    </Card>
  );
}

export function Articles({ articles, topics }: Insights) {
  return (
    <Card title="Most used articles" description="The questions that each answered">
      <Ranking shares={articles} whole={totalOf(topics)} empty="No answer cited an article." />
    </Card>
  );
}

export function Hours({ hours }: Insights) {
  const columns = hours.map((_, hour) => ({ tick: `${hour}:00`, title: `${hour}:00–${hour}:59` }));
  const label = "Conversations by the hour they began";
  return (
    <Card title="Busiest hours" description={label}>
      <Bars
        label={label}
        across="Hour"
        height={160}
        columns={columns}
        series={[{ name: "Conversations", ink: "main", values: hours }]}
      />
    </Card>
  );
}

export function Handoffs({ handoffs, staffReplies }: Insights) {
  const requests = totalOf(handoffs.filter(({ name }) => name !== "staff"));
  const description = `Staff replied to ${staffReplies} of ${counted(requests, "request")}`;
  return (
    <Card title="Reasons for handoff" description={requests > 0 && description}>
      <Ranking shares={named(handoffs, labels.reasons)} ink="second" empty="No handoffs." />
    </Card>
  );
}

export function Blocks({ blockedMessages, blockedReplies, turns }: Insights) {
  const shares = Object.entries({ message: blockedMessages, reply: blockedReplies }).flatMap(
    ([what, guards]) =>
      guards.map(({ name, count }) => ({ name: `${inWords(name)}, in a ${what}`, count })),
  );
  return (
    <Card title="Blocks" description="As a share of all messages">
      <Ranking shares={shares} whole={turns} ink="unhelpful" empty="Nothing was blocked." />
    </Card>
  );
}
