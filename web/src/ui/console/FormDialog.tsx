import { useEffect, useRef, type ComponentProps } from "react";
import { Dialog } from "../Dialog";
import { Form } from "./Form";

interface Props extends Omit<ComponentProps<typeof Form>, "onCancel"> {
  title: string;
  /** Is also called once `onSubmit` has succeeded, unless it `staysOpen`. */
  onClose: () => void;
  staysOpen?: boolean;
}

/** With only a sentence inside, it asks for a confirmation. */
export function FormDialog({ title, onClose, staysOpen, onSubmit, ...form }: Props) {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.querySelector<HTMLElement>(".input")?.focus(), []);
  return (
    <Dialog title={title} onClose={onClose}>
      <div ref={body}>
        <Form
          {...form}
          onCancel={onClose}
          onSubmit={staysOpen ? onSubmit : (values) => onSubmit(values).then(onClose)}
        />
      </div>
    </Dialog>
  );
}
