import { useId, useRef, type ComponentProps, type ReactNode, type SyntheticEvent } from "react";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { useTask } from "../../ui/useTask";

interface Props {
  label: string;
  action: string;
  input: ComponentProps<"input">;
  onSubmit: (value: string) => Promise<void>;
  children: ReactNode;
}

export function OneField({ label, action, input, onSubmit, children }: Props) {
  const inputId = useId();
  const inputRef = useRef<HTMLInputElement>(null);
  const { run, error, isBusy } = useTask();

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    run(() => onSubmit(inputRef.current?.value.trim() ?? ""));
  }

  return (
    <form className="handoff-field" onSubmit={submit}>
      <label htmlFor={inputId}>{label}</label>
      <div>
        <input className="entry-box" ref={inputRef} id={inputId} required autoFocus {...input} />
        <button className="handoff-button" aria-busy={isBusy}>
          {action}
        </button>
      </div>
      <ErrorNotice error={error} />
      {children}
    </form>
  );
}
