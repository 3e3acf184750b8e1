import type { ComponentProps } from "react";
import type { Field } from "../../protocol/activities";
import { documentOf, laidOut, type Document } from "./documents";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  field: Field;
  onChange: (text: string) => void;
}

const byFormat: Record<NonNullable<Field["format"]>, ComponentProps<"input">> = {
  date: { type: "date", max: "9999-12-31" },
  email: { inputMode: "email", autoComplete: "email", autoCapitalize: "none" },
  phone: { type: "tel", autoComplete: "tel" },
  cpf: { inputMode: "numeric", placeholder: "000.000.000-00" },
  cnpj: { autoCapitalize: "characters", placeholder: "00.000.000/0000-00" },
};

export function TextControl({ field, onChange, ...control }: Props) {
  const document = documentOf(field);
  // A phone's keypad for numbers has no minus sign.
  const isUnsigned = (field.minimum ?? field.exclusiveMinimum ?? -1) >= 0;
  return (
    <input
      className="entry-box"
      autoComplete="off"
      inputMode={isUnsigned ? "decimal" : undefined}
      // A browser's spelling service would be sent the text.
      spellCheck={false}
      {...(field.format && byFormat[field.format])}
      {...control}
      onFocus={({ target }) => {
        if (target.value === field.masked) target.select();
      }}
      onChange={({ target }) => {
        if (document) layOut(target, document);
        onChange(target.value);
      }}
    />
  );
}

/** The caret stays after the character that it was after. */
function layOut(input: HTMLInputElement, document: Document): void {
  const caret = laidOut(input.value.slice(0, input.selectionStart ?? undefined), document).length;
  input.value = laidOut(input.value, document);
  input.setSelectionRange(caret, caret);
}
