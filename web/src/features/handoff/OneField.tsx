import { useId, useRef, type ComponentProps, type ReactNode, type SyntheticEvent } from "react";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { useAction } from "../../ui/useAction";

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
  const { run, failure, isPending } = useAction();

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    run(() => onSubmit(inputRef.current?.value.trim() ?? ""));
  }

  return (
    <form className="handoff-field" onSubmit={submit}>
      <label htmlFor={inputId}>{label}</label>
      <div>
        <input ref={inputRef} id={inputId} required autoFocus {...input} />
        <button className="handoff-button" aria-busy={isPending}>
          {action}
        </button>
      </div>
      {failure && <ErrorNotice error={failure.error} />}
      {children}
    </form>
  );
}
