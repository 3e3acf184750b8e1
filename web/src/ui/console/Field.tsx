import { useId, type ComponentProps, type ReactNode } from "react";

interface Labelling {
  label: string;
  hint?: ReactNode;
}

interface FrameProps extends Labelling {
  children: (control: { id: string; className: string; "aria-describedby"?: string }) => ReactNode;
}

function Frame({ label, hint, children }: FrameProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: "input", "aria-describedby": hintId })}
      {hint && <p id={hintId}>{hint}</p>}
    </div>
  );
}

export function Field({ label, hint, ...input }: Labelling & ComponentProps<"input">) {
  return <Frame {...{ label, hint }}>{(control) => <input {...control} {...input} />}</Frame>;
}

export function TextArea({ label, hint, ...area }: Labelling & ComponentProps<"textarea">) {
  return <Frame {...{ label, hint }}>{(control) => <textarea {...control} {...area} />}</Frame>;
}

export function Select({ label, hint, ...select }: Labelling & ComponentProps<"select">) {
  return <Frame {...{ label, hint }}>{(control) => <select {...control} {...select} />}</Frame>;
}
