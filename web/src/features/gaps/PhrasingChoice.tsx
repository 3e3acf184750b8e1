import type { GapDetail } from "../../protocol/gaps";
import { counted, formatCount } from "../../ui/console/figures";
import { Section } from "../../ui/console/Page";
import { RedactedText } from "../../ui/RedactedText";

interface Props {
  gap: GapDetail;
  leftOut: string[];
  onChange: (leftOut: string[]) => void;
}

export function PhrasingChoice({ gap: { phrasings, phrasingCount }, leftOut, onChange }: Props) {
  const toggle = (id: string) =>
    onChange(leftOut.includes(id) ? leftOut.filter((each) => each !== id) : [...leftOut, id]);
  return (
    <Section
      title="How it was asked"
      description="Each ticked question will get your answer. One that you untick becomes a gap of its own."
    >
      <ul className="panel asked-as">
        {phrasings.map(({ id, text, conversations }) => (
          <li key={id}>
            <label>
              <input type="checkbox" checked={!leftOut.includes(id)} onChange={() => toggle(id)} />
              <span>
                <RedactedText text={text} />
              </span>
              {conversations > 1 && <small>{formatCount(conversations)} times</small>}
            </label>
          </li>
        ))}
        {phrasingCount > phrasings.length && (
          <li className="muted">
            And {counted(phrasingCount - phrasings.length, "rarer one")}, which will get it too.
          </li>
        )}
      </ul>
    </Section>
  );
}
