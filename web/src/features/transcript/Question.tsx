import { phrases } from "../../ui/phrases";
import { RedactedText } from "../../ui/RedactedText";

export function Question({ text }: { text: string }) {
  return (
    <>
      <span className="visually-hidden">{phrases.transcript.youSaid}</span>
      <p className="question" dir="auto">
        <RedactedText text={text} />
      </p>
    </>
  );
}
