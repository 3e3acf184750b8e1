import { phrases } from "../../ui/phrases";

export function Working() {
  return (
    <div className="working" role="img" aria-label={phrases.transcript.working}>
      <span />
      <span />
      <span />
    </div>
  );
}
