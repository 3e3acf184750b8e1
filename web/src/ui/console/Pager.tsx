import { formatCount } from "./figures";

interface Props {
  of: { total: number; pageSize: number };
  page: number;
  urlOf: (page: number) => string;
}

/** Shows nothing where the first page holds everything. */
export function Pager({ of: { total, pageSize }, page, urlOf }: Props) {
  const last = Math.max(1, Math.ceil(total / pageSize));
  if (last === 1 && page === 1) return null;
  const step = (title: string, to: number) => (
    <a className="button" href={urlOf(to)}>
      {title}
    </a>
  );
  return (
    <nav className="row pager" aria-label="Pages">
      <span className="muted">
        Page {formatCount(page)} of {formatCount(last)} · {formatCount(total)} in all
      </span>
      {page > 1 && step("Previous", Math.min(page - 1, last))}
      {page < last && step("Next", page + 1)}
    </nav>
  );
}
