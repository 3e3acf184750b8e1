import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { IconButton } from "./IconButton";
import { phrases } from "./phrases";

interface Props {
  title: string;
  placement?: "centre" | "side";
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, placement = "centre", onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing before removal is what hands focus back to the opener.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className="dialog"
      data-placement={placement}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => {
        if (!currentTarget.open) onClose();
      }}
      onClick={({ target, currentTarget }) => {
        const isOnBackdrop = target === currentTarget;
        if (isOnBackdrop) onClose();
      }}
    >
      <div className="panel-heading">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label={phrases.close} onClick={onClose} />
      </div>
      <div className="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
