import { useBusiness } from "../../runtime/hooks";
import { Markdown } from "../../ui/markdown/Markdown";
import { phrases } from "../../ui/phrases";
import "./handoff.css";

export function StaffMessage({ name, text }: { name: string; text: string }) {
  return (
    <div className="person-message">
      <span className="person-initial" aria-hidden>
        {Array.from(name)[0]}
      </span>
      <p className="person-name">
        <strong>{name}</strong> · {phrases.handoff.team}
      </p>
      <Markdown text={text} lang={useBusiness().language} />
    </div>
  );
}
