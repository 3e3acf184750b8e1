import { useThreadState } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";
import { HandoffCard } from "../handoff/HandoffCard";
import { OutgoingTurn } from "./OutgoingTurn";
import { TurnView } from "./TurnView";
import { useShownTurns } from "./useShownTurns";

export function TurnList() {
  const { conversation, outgoing } = useThreadState();
  const { turns, hasEarlier, showEarlier } = useShownTurns(conversation);
  const latest = outgoing ? undefined : turns.at(-1);
  return (
    <>
      <h2 className="visually-hidden">{phrases.transcript.label}</h2>
      {hasEarlier && (
        <button type="button" className="text-button show-earlier" onClick={showEarlier}>
          {phrases.transcript.showEarlier}
        </button>
      )}
      {turns.map((turn) => (
        <TurnView key={turn.id} turn={turn} isLatest={turn === latest} />
      ))}
      {outgoing && <OutgoingTurn outgoing={outgoing} />}
      <HandoffCard />
    </>
  );
}
