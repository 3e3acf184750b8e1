import { phrases } from "./phrases";

export function Skeleton() {
  return (
    <div className="skeleton" role="progressbar" aria-label={phrases.loading}>
      <span />
      <span />
      <span />
    </div>
  );
}
