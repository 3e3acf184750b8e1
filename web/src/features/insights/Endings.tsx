import { formatCount, formatShare } from "../../ui/console/figures";
import { Card } from "./Card";
import { Bars } from "./charts/Bars";
import { columnsOf, conversationsIn, type Insights } from "./insights";
import { endings } from "./labels";

export function Endings({ periods, total }: Insights) {
  const series = endings.map(({ key, name }) => ({
    name,
    ink: key,
    values: periods.map((period) => period.endings[key]),
  }));
  const period = periods.some(({ first, last }) => first !== last) ? "week" : "day";
  return (
    <Card isWide title="How conversations ended" description={`By the ${period} they began`}>
      <Bars
        label="Conversations by ending"
        across="Date"
        height={220}
        columns={columnsOf(periods)}
        series={series}
      />
      <dl className="endings">
        {endings.map(({ key, name, meaning }) => (
          <div key={key}>
            <dt>
              <i className="swatch" data-ink={key} /> {name}
            </dt>
            <dd className="endings-count">
              <b>{formatCount(total.endings[key])}</b>{" "}
              {formatShare(total.endings[key], conversationsIn(total))}
            </dd>
            <dd className="endings-meaning">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
