import { formatCount, formatShare } from "../../../ui/console/figures";
import { totalOf, type Share } from "../insights";
import "./charts.css";

interface Props {
  shares: (Share & { ink?: string })[];
  ink?: string;
  /** What each count is a share of. By default, their sum. */
  whole?: number;
  empty: string;
}

export function Ranking({ shares, ink = "main", whole = totalOf(shares), empty }: Props) {
  if (totalOf(shares) === 0) return <p className="chart-empty">{empty}</p>;
  return (
    <ul className="ranking">
      {shares.map(({ name, count, ink: own = ink }) => (
        <li key={name}>
          <span>{name}</span> <b>{formatCount(count)}</b>{" "}
          <span className="muted">{formatShare(count, whole)}</span>
          <svg height={4} aria-hidden>
            <rect
              data-ink={own}
              width={`${count && Math.max(1, (100 * count) / whole)}%`}
              height={4}
              rx={2}
            />
          </svg>
        </li>
      ))}
    </ul>
  );
}
