import { UserRound } from "lucide-react";
import { ownerOf } from "../../protocol/handoff";
import { useBusiness, useThread, useThreadState } from "../../runtime/hooks";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";
import { useTask } from "../../ui/useTask";
import "./handoff.css";

export function PersonButton() {
  const thread = useThread();
  const owner = ownerOf(useThreadState().conversation);
  const asking = useTask();
  if (!useBusiness().offersPerson || owner !== "bot") return null;
  return (
    <>
      <button
        type="button"
        className="text-button person-button"
        onClick={() => asking.run(() => thread.askForPerson(phrases.handoff.request))}
      >
        <UserRound />
        {phrases.handoff.ask}
      </button>
      <ErrorNotice error={asking.error} />
    </>
  );
}
