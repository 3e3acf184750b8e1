import { formatDuration } from "../../ui/console/figures";
import { Card } from "./Card";
import { Legend } from "./charts/Legend";
import { Lines } from "./charts/Lines";
import { columnsOf, type Insights } from "./insights";

const titles = { firstWord: "Time to the first word", whole: "Time to the whole answer" };
const lines = [
  { key: "median", name: "Median", ink: "main" },
  { key: "p95", name: "p95", ink: "second" },
] as const;

export function Latency({ of, total, periods }: Insights & { of: keyof typeof titles }) {
  const overall = total[of];
  const series = lines.map(({ key, ...line }) => ({
    ...line,
    values: periods.map((period) => period[of]?.[key] ?? null),
  }));
  return (
    <Card title={titles[of]} description="Half of answers beat the median, and 95% beat the p95">
      {overall ? (
        <>
          <Legend
            series={lines.map(({ key, name, ink }) => ({
              name: `${name} ${formatDuration(overall[key])}`,
              ink,
            }))}
          />
          <Lines
            label={titles[of]}
            across="Date"
            height={150}
            columns={columnsOf(periods)}
            series={series}
            format={formatDuration}
          />
        </>
      ) : (
        <p className="chart-empty">No answers yet.</p>
      )}
    </Card>
  );
}
