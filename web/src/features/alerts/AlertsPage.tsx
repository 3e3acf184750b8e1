import { BellOff } from "lucide-react";
import { Badge } from "../../ui/console/Badge";
import { EmptyState } from "../../ui/console/EmptyState";
import { counted, formatCount, formatDuration, formatShare } from "../../ui/console/figures";
import { Headlines } from "../../ui/console/Headlines";
import { Loaded } from "../../ui/console/Loaded";
import { Page, Section } from "../../ui/console/Page";
import { Table, type Column } from "../../ui/console/Table";
import { formatMoment } from "../../ui/dates";
import { titles, usePolled, type Alert, type Health } from "./alerts";
import { Undelivered } from "./Undelivered";

const columns: Column<Alert>[] = [
  {
    title: "Alert",
    cell: ({ monitor, summary, raisedAt }) => (
      <>
        <strong>{titles[monitor]}</strong> · {formatMoment(raisedAt)}
        <p className="muted">{summary}</p>
      </>
    ),
  },
  {
    title: "Lasted",
    isMinor: true,
    cell: ({ raisedAt, clearedAt }) =>
      clearedAt ? formatDuration(Date.parse(clearedAt) - Date.parse(raisedAt)) : "–",
  },
  { title: "State", cell: (alert) => <State {...alert} /> },
];

export function AlertsPage() {
  const health = usePolled<Health>("/alerts");
  return (
    <Page title="Alerts" description="Errors, slow answers, and messages that did not get through.">
      <Loaded resource={health}>
        {(loaded) => (
          <>
            <Now {...loaded} />
            <Undelivered />
            <Section
              title="History"
              description="Each is raised once, and clears after five minutes within its limit."
            >
              {loaded.alerts.length > 0 ? (
                <Table label="Alerts" columns={columns} rows={loaded.alerts} keyOf={(a) => a.id} />
              ) : (
                <EmptyState icon={BellOff} title="No alert has been raised" />
              )}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Now({ limits, reading }: Health) {
  const figure = (name: string, part: number, whole: number, limit: string) => ({
    name,
    value: formatShare(part, whole),
    detail: `${formatCount(part)} of ${counted(whole, "turn")}. The limit is ${limit}.`,
  });
  const slow = `Over ${limits.p95Seconds} s`;
  return (
    <Section
      title={`The last ${counted(limits.windowMinutes, "minute")}`}
      description={`An alert takes at least ${counted(limits.leastTurns, "bad turn")}. A model failure is an error even if the records answered.`}
    >
      <Headlines
        figures={[
          figure("Errors", reading.errors, reading.ended, `${limits.errorPercent}%`),
          figure(slow, reading.slow, reading.timed, "5%, for the p95"),
        ]}
      />
    </Section>
  );
}

function State({ calmSince, clearedAt }: Alert) {
  if (clearedAt) return <Badge>Cleared</Badge>;
  return calmSince ? <Badge tone="warning">Recovering</Badge> : <Badge tone="danger">Open</Badge>;
}
