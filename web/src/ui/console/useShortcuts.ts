import { useEffectEvent, useLayoutEffect } from "react";

/** Single keys, which do nothing while someone types or a dialog is open. */
export function useShortcuts(actions: Partial<Record<string, () => void>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    const isTyping =
      event.target instanceof Element && event.target.matches("input, textarea, select");
    const isModified = event.metaKey || event.ctrlKey || event.altKey;
    if (!action || isTyping || isModified || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
  // A key must work from the moment that its screen shows.
  useLayoutEffect(() => {
    const mounted = new AbortController();
    document.addEventListener("keydown", (event) => onKey(event), { signal: mounted.signal });
    return () => mounted.abort();
  }, []);
}
