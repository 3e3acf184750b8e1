import { turnsOf } from "../../protocol/turns";
import { useThreadState } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";
import { OutgoingTurn } from "./OutgoingTurn";
import { TurnView } from "./TurnView";

export function TurnList() {
  const { conversation, outgoing } = useThreadState();
  const turns = turnsOf(conversation);
  const latest = outgoing ? undefined : turns.at(-1);
  return (
    <>
      <h2 className="visually-hidden">{phrases.transcript.label}</h2>
      {turns.map((turn) => (
        <TurnView key={turn.id} turn={turn} isLatest={turn === latest} />
      ))}
      {outgoing && <OutgoingTurn outgoing={outgoing} />}
    </>
  );
}
