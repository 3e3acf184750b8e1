import { ChartColumn, Download, Hourglass } from "lucide-react";
import { withQuery } from "../../runtime/console/api";
import { useLocation } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { EmptyState } from "../../ui/console/EmptyState";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { formatDay } from "../../ui/dates";
import { Notice } from "../../ui/Notice";
import { Cost } from "./Cost";
import { Articles, Blocks, Handoffs, Hours, Topics } from "./Demand";
import { Endings } from "./Endings";
import { conversationsIn, type Insights } from "./insights";
import { Latency } from "./Latency";
import { Overview } from "./Overview";
import { Errors, Evidence, Ratings, Scores } from "./Quality";
import { RangePicker } from "./RangePicker";
import "./insights.css";

const sheets = { conversations: "Conversations", turns: "Messages" };

export function InsightsPage() {
  const { query } = useLocation();
  const range = { days: query.get("days"), first: query.get("first"), last: query.get("last") };
  const insights = useResource<Insights>(withQuery("/insights", range));
  const { data } = insights;
  return (
    <Page
      title="Insights"
      description={data ? describe(data) : "\u00a0"}
      actions={Object.entries(sheets).map(([sheet, name]) => (
        <a
          key={sheet}
          className="button"
          href={withQuery(`/api/console/insights/${sheet}.csv`, range)}
          download
        >
          <Download />
          {name} CSV
        </a>
      ))}
    >
      <RangePicker query={query} shown={data?.total} />
      {data?.isBehind && (
        <Notice icon={Hourglass} onRetry={insights.reload}>
          Some conversations are still being counted.
        </Notice>
      )}
      <div className="insights" aria-busy={insights.isPrevious}>
        <Loaded resource={insights}>{(loaded) => <Report {...loaded} />}</Loaded>
      </div>
    </Page>
  );
}

function describe({ total: { first, last }, timezone }: Insights): string {
  const days = [...new Set([first, last])].map(formatDay).join(" to ");
  return `${days} (${timezone.replaceAll("_", " ")})`;
}

function Report(insights: Insights) {
  if (conversationsIn(insights.total) + insights.turns === 0) {
    return (
      <EmptyState icon={ChartColumn} title="No conversations in this range">
        Charts appear here once shoppers have asked something.
      </EmptyState>
    );
  }
  return (
    <>
      <Overview {...insights} />
      <Endings {...insights} />
      <Topics {...insights} />
      <Articles {...insights} />
      <Evidence {...insights} />
      <Handoffs {...insights} />
      <Hours {...insights} />
      <Scores {...insights} />
      <Latency of="firstWord" {...insights} />
      <Latency of="whole" {...insights} />
      <div className="insights-trio" data-wide>
        <Ratings {...insights} />
        <Blocks {...insights} />
        <Errors {...insights} />
      </div>
      <Cost {...insights} />
    </>
  );
}
