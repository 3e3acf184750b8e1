import { ChevronDown } from "lucide-react";
import { useId } from "react";
import type { Field } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";
import { choicesOf, type Entry } from "./entries";
import { TextControl } from "./TextControl";

interface Props {
  field: Field;
  entry: Entry;
  fault: string | undefined;
  onChange: (entry: Entry) => void;
}

export function FieldView({ field, entry, fault, onChange }: Props) {
  const id = useId();
  const { name, title, description, required } = field;
  const choices = choicesOf(field);
  const isBox = typeof entry === "boolean";
  const notes = [description && `${id}hint`, fault && `${id}fault`].filter(Boolean);
  const control = {
    id,
    name,
    "aria-required": isBox ? field.oneOf !== null : required,
    "aria-invalid": fault !== undefined,
    "aria-describedby": notes.join(" ") || undefined,
  };
  return (
    <div className="form-field" data-is-box={isBox}>
      <label htmlFor={id}>
        {title} {!required && <span>{phrases.form.optional}</span>}
      </label>
      {description && <p id={`${id}hint`}>{description}</p>}
      {isBox ? (
        <input type="checkbox" {...control} checked={entry} onChange={() => onChange(!entry)} />
      ) : choices ? (
        <div className="form-choice">
          <select
            className="entry-box"
            {...control}
            value={entry}
            onChange={({ target }) => onChange(target.value)}
          >
            <option value="">{phrases.cart.choose}</option>
            {choices.map(({ title }, place) => (
              <option key={place} value={place}>
                {title}
              </option>
            ))}
          </select>
          <ChevronDown />
        </div>
      ) : (
        <TextControl {...control} field={field} value={entry} onChange={onChange} />
      )}
      {fault && (
        <p id={`${id}fault`} className="form-fault">
          {fault}
        </p>
      )}
    </div>
  );
}
