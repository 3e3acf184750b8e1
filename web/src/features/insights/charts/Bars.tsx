import { formatCount } from "../../../ui/console/figures";
import { sum } from "../insights";
import type { ChartData, Series } from "./chart";
import { Plot } from "./Plot";

const WIDEST = 44;

const stackAt = (series: Series[], index: number) => sum(series.map((s) => s.values[index] ?? 0));

/** Counts, stacked with the first series at the bottom. */
export function Bars(props: Omit<ChartData, "format"> & { height: number }) {
  const { columns, series } = props;
  const most = Math.max(...columns.map((_, index) => stackAt(series, index)));
  return (
    <Plot {...props} most={most} format={formatCount}>
      {({ band, x, y }) => {
        const width = Math.min(WIDEST, 0.72 * band);
        return series.flatMap(({ name, ink, values }, level) =>
          values.map((value, index) => {
            const below = stackAt(series.slice(0, level), index);
            const top = y(below + (value ?? 0));
            // A hairline between the parts tells them apart without colour.
            const height = Math.max(1, y(below) - top - (below ? 1 : 0));
            const box = { x: x(index) - width / 2, y: top, width, height };
            return value ? (
              <rect key={`${name} ${index}`} data-ink={ink} rx={1.5} {...box} />
            ) : null;
          }),
        );
      }}
    </Plot>
  );
}
