import { X } from "lucide-react";
import { counted } from "../../ui/console/figures";
import { IconButton } from "../../ui/IconButton";
import { RedactedText } from "../../ui/RedactedText";

interface Props {
  phrasings: string[];
  onChange: (phrasings: string[]) => void;
}

export function Phrasings({ phrasings, onChange }: Props) {
  if (phrasings.length === 0) return null;
  return (
    <details className="line-list phrasings" open={phrasings.length < 8}>
      <summary>Always the answer to {counted(phrasings.length, "question")} from Gaps</summary>
      <ul>
        {phrasings.map((phrasing) => (
          <li key={phrasing}>
            <span>
              <RedactedText text={phrasing} />
            </span>
            <IconButton
              icon={X}
              label={`Remove “${phrasing}”`}
              onClick={() => onChange(phrasings.filter((each) => each !== phrasing))}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
