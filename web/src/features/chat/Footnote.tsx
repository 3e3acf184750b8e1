import { PersonButton } from "../handoff/PersonButton";
import { useCompany } from "../handoff/useCompany";

export function Footnote() {
  return (
    <div className="chat-footnote">
      <p className="chat-disclaimer">{useCompany().disclaimer}</p>
      <PersonButton />
    </div>
  );
}
