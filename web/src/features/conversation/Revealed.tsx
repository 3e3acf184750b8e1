import type { Details } from "../../protocol/inbox";
import { RedactedText } from "../../ui/RedactedText";

/** Text with the values behind its placeholders. A card number or a code was never kept. */
export function Revealed({ text, values }: { text: string; values: Details["placeholders"] }) {
  return text.split(/(\[[A-Z]+_\d+\])/).map((part, index) =>
    index % 2 && values[part] ? (
      <bdi key={index} className="revealed" title="Hidden from the assistant">
        {values[part]}
      </bdi>
    ) : (
      <RedactedText key={index} text={part} />
    ),
  );
}
