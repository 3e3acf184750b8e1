import { useEffect } from "react";
import { isComposing } from "../../features/composer/keys";
import { tellHost } from "./hostLink";

/** Takes the focus each time the shopper opens the panel, and closes it on Escape. */
export function usePanelKeys(openings: number): void {
  useEffect(() => {
    // On a touch screen, focus in the message box would cover the chat with a keyboard.
    if (openings > 0 && !matchMedia("(pointer: coarse)").matches)
      document.querySelector<HTMLElement>(".composer textarea")?.focus();
  }, [openings]);

  useEffect(() => {
    function closeOnEscape(event: KeyboardEvent) {
      const isTaken =
        isComposing(event) || event.defaultPrevented || document.querySelector("dialog[open]");
      if (event.key === "Escape" && !isTaken) tellHost("close");
    }
    window.addEventListener("keydown", closeOnEscape);
    return () => window.removeEventListener("keydown", closeOnEscape);
  }, []);
}
