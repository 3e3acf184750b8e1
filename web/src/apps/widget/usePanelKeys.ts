import { useEffect } from "react";
import { tellHost } from "./hostLink";

/** Takes the focus each time the shopper opens the panel, and closes it on Escape. */
export function usePanelKeys(openings: number): void {
  useEffect(() => {
    // On a touch screen, focus in the message box would cover the chat with a keyboard.
    if (openings > 0 && !matchMedia("(pointer: coarse)").matches)
      document.querySelector<HTMLElement>(".composer textarea")?.focus();
  }, [openings]);

  useEffect(() => {
    function closeOnEscape({ key, isComposing, defaultPrevented }: KeyboardEvent) {
      const isTaken = isComposing || defaultPrevented || document.querySelector("dialog[open]");
      if (key === "Escape" && !isTaken) tellHost("close");
    }
    window.addEventListener("keydown", closeOnEscape);
    return () => window.removeEventListener("keydown", closeOnEscape);
  }, []);
}
