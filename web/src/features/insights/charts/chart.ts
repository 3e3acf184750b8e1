export interface Column {
  /** Short, for the axis. */
  tick: string;
  title: string;
}

export interface Series {
  name: string;
  /** A `data-ink` of charts.css. */
  ink: string;
  /** One for each column. Null is a gap. */
  values: (number | null)[];
}

export interface ChartData {
  label: string;
  /** What a column is, as in "Day". */
  across: string;
  columns: Column[];
  series: Series[];
  format: (value: number) => string;
}

export interface Scale {
  band: number;
  /** The middle of a column. */
  x: (index: number) => number;
  y: (value: number) => number;
}

/** Round whole numbers from 0, the last of which is at least `most`. */
export function ticksUpTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
  const step = power * ([1, 2, 5].find((factor) => 4 * factor * power >= most) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, n) => n * step);
}
