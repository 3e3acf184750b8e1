import type { ChartData, Scale, Series } from "./chart";
import { Plot } from "./Plot";

export function Lines(props: ChartData & { height: number }) {
  const most = Math.max(...props.series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  return (
    <Plot {...props} most={most}>
      {(scale) => props.series.map((series) => <Line key={series.name} {...series} {...scale} />)}
    </Plot>
  );
}

/** It breaks at a gap, and a value between two gaps is a dot. */
function Line({ ink, values, x, y }: Series & Scale) {
  const has = (index: number) => typeof values[index] === "number";
  const steps = values.map((value, index) =>
    value === null ? "" : `${has(index - 1) ? "L" : "M"}${x(index)} ${y(value)}`,
  );
  return (
    <g data-ink={ink}>
      <path d={steps.join("")} />
      {values.map(
        (value, index) =>
          value !== null &&
          !has(index - 1) &&
          !has(index + 1) && <circle key={index} cx={x(index)} cy={y(value)} r={3} />,
      )}
    </g>
  );
}
