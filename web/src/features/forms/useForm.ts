import { useEffect, useRef, useState } from "react";
import type { Field, FormValues } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";
import { firstEntry, read, type Entry } from "./entries";
import { afterFollowing } from "./scrolling";

type Faults = ReadonlyMap<string, string>;

/** What is typed lives here alone, and goes when the form does. */
export function useForm(fields: Field[], language: string, refused: Faults | undefined) {
  const formRef = useRef<HTMLFormElement>(null);
  const [entries, setEntries] = useState<ReadonlyMap<string, Entry>>(new Map());
  const [found, setFound] = useState<Faults>();
  const [mended, setMended] = useState<string[]>([]);
  const faults = found ?? refused;

  useEffect(() => {
    const first = formRef.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    first?.focus({ preventScroll: true });
    return afterFollowing(() =>
      first?.closest(".form-field")?.scrollIntoView({ block: "nearest" }),
    );
  }, [faults]);

  const entryOf = (field: Field) => entries.get(field.name) ?? firstEntry(field, language);

  function change({ name }: Field, entry: Entry): void {
    setEntries((before) => new Map(before).set(name, entry));
    if (!mended.includes(name)) setMended([...mended, name]);
  }

  /** Nothing, if any is at fault. */
  function check(): FormValues | undefined {
    const values: [string, FormValues[string]][] = [];
    const faults = new Map<string, string>();
    for (const field of fields) {
      const reading = read(field, entryOf(field), language);
      if (isHalfADate(field)) faults.set(field.name, phrases.form.faults.date);
      else if ("fault" in reading) faults.set(field.name, reading.fault);
      else values.push([field.name, reading.value]);
    }
    setMended([]);
    setFound(faults.size > 0 ? faults : undefined);
    return faults.size > 0 ? undefined : Object.fromEntries(values);
  }

  /** A browser gives such a date as empty. */
  function isHalfADate({ name }: Field): boolean {
    const inputs = [...(formRef.current?.querySelectorAll("input") ?? [])];
    return inputs.some((input) => input.name === name && input.validity.badInput);
  }

  const faultOf = ({ name }: Field) => (mended.includes(name) ? undefined : faults?.get(name));
  return { formRef, entryOf, faultOf, change, check };
}
