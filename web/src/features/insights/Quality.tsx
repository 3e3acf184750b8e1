import { HOME } from "../../runtime/console/location";
import { counted } from "../../ui/console/figures";
import { Card } from "./Card";
import { Bars } from "./charts/Bars";
import { Legend } from "./charts/Legend";
import { Ranking } from "./charts/Ranking";
import { named, sum, type Insights } from "./insights";
import * as labels from "./labels";

export function Evidence({ evidence }: Insights) {
  return (
    <Card title="Signs of help" description="The latest in each helped conversation">
      <Ranking shares={named(evidence, labels.evidence)} empty="No shopper has shown one." />
    </Card>
  );
}

export function Ratings({ thumbsUp, thumbsDown }: Insights) {
  const shares = [
    { name: "Thumbs-up", count: thumbsUp },
    { name: "Thumbs-down", count: thumbsDown, ink: "unhelpful" },
  ];
  return (
    <Card title="Ratings" description={`${counted(thumbsUp + thumbsDown, "answer")} rated`}>
      <Ranking shares={shares} empty="No answer was rated." />
    </Card>
  );
}

export function Scores({ scores: { byModel, bySignals, unreviewed, pending } }: Insights) {
  const series = [
    { name: "Measured signals", ink: "main", values: bySignals },
    { name: "Reviewer model", ink: "open", values: byModel },
  ].filter(({ values }) => sum(values) > 0);
  const counts = [`${counted(sum(byModel) + sum(bySignals), "answer")} scored`];
  if (unreviewed) counts.push(`${unreviewed} unreviewed`);
  if (pending) counts.push(`${pending} waiting`);
  const queue = <a href={`${HOME}/reviews`}>Low scores</a>;
  return (
    <Card title="Review scores" description={counts.join(", ")} actions={queue}>
      {series.length === 0 ? (
        <p className="chart-empty">No answer has a score.</p>
      ) : (
        <>
          <Legend series={series} />
          <Bars
            label="Answers by review score"
            across="Score"
            height={130}
            columns={byModel.map((_, score) => ({ tick: `${score}`, title: `${score} of 10` }))}
            series={series}
          />
        </>
      )}
    </Card>
  );
}

export function Errors({ failed, covered, turns }: Insights) {
  const shares = [
    { name: "Model failure, covered", count: covered, ink: "second" },
    { name: "Shopper saw an error", count: failed, ink: "unhelpful" },
  ];
  return (
    <Card title="Errors" description="As a share of all messages">
      <Ranking shares={shares} whole={turns} empty="No errors." />
    </Card>
  );
}
