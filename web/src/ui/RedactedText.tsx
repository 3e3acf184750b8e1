import { EyeOff } from "lucide-react";
import { splitPlaceholders } from "../protocol/placeholders";
import { phrases } from "./phrases";

/** Plain text, with a chip wherever personal data was taken out. */
export function RedactedText({ text }: { text: string }) {
  return splitPlaceholders(text).map((part, index) =>
    typeof part === "string" ? (
      part
    ) : (
      <span key={index} className="hidden-chip">
        <EyeOff />
        {phrases.hidden[part.hidden]}
      </span>
    ),
  );
}
