import { useState, type PointerEvent, type ReactNode } from "react";
import { ticksUpTo, type ChartData, type Scale } from "./chart";
import { ChartTable } from "./ChartTable";
import { useWidth } from "./useWidth";
import "./charts.css";

const MARGIN = { top: 8, bottom: 24 };
const LETTER_WIDTH = 7;

interface Props extends ChartData {
  height: number;
  most: number;
  children: (scale: Scale) => ReactNode;
}

/** Axes, a tip under the pointer, and the same figures as a table. */
export function Plot({ height, most, children, ...chart }: Props) {
  const { label, columns, format } = chart;
  const [width, ref] = useWidth();
  const [pointed, setPointed] = useState<number>();
  const ticks = ticksUpTo(most);
  const left = widthOf(ticks.map(format)) + 8;
  const band = (width - left) / columns.length;
  const floor = height - MARGIN.bottom;
  const scale: Scale = {
    band,
    x: (index) => left + band * (index + 0.5),
    y: (value) => floor - ((floor - MARGIN.top) * value) / Math.max(...ticks),
  };
  const tickWidth = widthOf(columns.map(({ tick }) => tick));
  const every = Math.ceil((1.6 * tickWidth) / band);

  function point({ clientX, currentTarget }: PointerEvent) {
    const index = Math.floor((clientX - currentTarget.getBoundingClientRect().left - left) / band);
    setPointed(index in columns ? index : undefined);
  }

  return (
    <div className="chart" ref={ref}>
      <svg
        height={height}
        role="img"
        aria-label={`${label}. The table below has the figures.`}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {band > 0 && (
          <>
            {pointed !== undefined && (
              <rect
                className="chart-pointed"
                x={left + band * pointed}
                width={band}
                height={floor}
              />
            )}
            {ticks.map((tick) => (
              <g key={tick} transform={`translate(0 ${Math.round(scale.y(tick)) + 0.5})`}>
                <line x1={left} x2={width} />
                <text x={left - 8} dy="0.32em" textAnchor="end">
                  {tick ? format(tick) : 0}
                </text>
              </g>
            ))}
            {columns.map(
              ({ tick }, index) =>
                index % every === 0 &&
                scale.x(index) + tickWidth / 2 <= width && (
                  <text key={index} x={scale.x(index)} y={height - 6} textAnchor="middle">
                    {tick}
                  </text>
                ),
            )}
            {children(scale)}
          </>
        )}
      </svg>
      {pointed !== undefined && <Tip {...chart} index={pointed} />}
      <ChartTable {...chart} />
    </div>
  );
}

const widthOf = (texts: string[]) => LETTER_WIDTH * Math.max(...texts.map((text) => text.length));

/** It stands in the far corner, where it covers neither the column nor the edge of the screen. */
function Tip({ columns, series, format, index }: ChartData & { index: number }) {
  return (
    <div className="chart-tip" data-side={2 * index < columns.length ? "end" : "start"} aria-hidden>
      <strong>{columns[index]?.title}</strong>
      {series.toReversed().map(({ name, ink, values: { [index]: value } }) => (
        <p key={name}>
          <i className="swatch" data-ink={ink} />
          {name} <b>{typeof value === "number" ? format(value) : "–"}</b>
        </p>
      ))}
    </div>
  );
}
