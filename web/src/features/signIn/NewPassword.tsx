import { Field } from "../../ui/console/Field";

export function NewPassword({ label, name }: { label: string; name: string }) {
  return (
    <Field
      label={label}
      name={name}
      hint="At least 12 characters. A few unrelated words work well."
      type="password"
      autoComplete="new-password"
      minLength={12}
      maxLength={200}
      required
    />
  );
}
