import { useEffect, useLayoutEffect, useRef } from "react";

/** Grows the input with its draft, and focuses it at first and whenever a message leaves. */
export function useComposerInput(draft: string, sentCount: number) {
  const ref = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    if (!ref.current) return;
    ref.current.style.height = "auto";
    ref.current.style.height = `${ref.current.scrollHeight}px`;
  }, [draft]);

  useEffect(() => {
    // A frame must not take the focus from the page around it.
    if (window !== parent && !document.hasFocus()) return;
    // On a touch screen, focus would cover the answer with a keyboard.
    if (!matchMedia("(pointer: coarse)").matches) ref.current?.focus();
  }, [sentCount]);

  return ref;
}
