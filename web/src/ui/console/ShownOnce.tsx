import { Check, Copy } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Dialog } from "../Dialog";
import { Button } from "./Button";
import { Field } from "./Field";

interface Props {
  title: string;
  label: string;
  hint: string;
  value: string;
  /** The words on its button. */
  copy: string;
  onClose: () => void;
  children: ReactNode;
}

/** A secret that the server keeps only as a hash, ready to be copied. */
export function ShownOnce({ title, copy, onClose, children, ...shown }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setIsCopied] = useState(false);

  async function copyValue() {
    try {
      await navigator.clipboard.writeText(shown.value);
      setIsCopied(true);
    } catch {
      // A page that is not on https has no clipboard.
      field.current?.select();
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <div className="form">
        {children}
        <Field ref={field} {...shown} readOnly onFocus={({ target }) => target.select()} />
        <div className="form-buttons">
          <Button kind="primary" icon={isCopied ? Check : Copy} onClick={() => void copyValue()}>
            {isCopied ? "Copied" : copy}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
