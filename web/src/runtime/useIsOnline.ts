import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void): () => void {
  const listeners = new AbortController();
  window.addEventListener("online", onChange, { signal: listeners.signal });
  window.addEventListener("offline", onChange, { signal: listeners.signal });
  return () => listeners.abort();
}

export function useIsOnline(): boolean {
  return useSyncExternalStore(subscribe, () => navigator.onLine);
}
