import type { ReactNode } from "react";
import { useTask } from "../useTask";
import { Button } from "./Button";
import { Problem } from "./Problem";

interface Props {
  /** The words on its button. */
  submit: string;
  kind?: "primary" | "danger";
  /** Is given the fields by name. A failure is shown, and what was typed stays. */
  onSubmit: (values: Record<string, string>) => Promise<unknown>;
  onCancel?: () => void;
  children: ReactNode;
}

export function Form({ submit, kind = "primary", onSubmit, onCancel, children }: Props) {
  const task = useTask();
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        const values = Object.fromEntries(new FormData(event.currentTarget));
        task.run(() => onSubmit(values as Record<string, string>));
      }}
    >
      {children}
      <Problem error={task.error} />
      <div className="form-buttons">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" kind={kind} isBusy={task.isBusy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
