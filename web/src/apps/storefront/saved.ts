import { useSyncExternalStore } from "react";

/** Text that outlives the page and is shared by its tabs, where the browser allows storage. */
export class Saved {
  private readonly changes = new EventTarget();
  private unsaved: string | null = null;

  constructor(private readonly key: string) {}

  readonly get = (): string | null => {
    try {
      return this.unsaved ?? localStorage.getItem(this.key);
    } catch {
      return null;
    }
  };

  set(text: string | null): void {
    try {
      this.unsaved = null;
      if (text === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
    } catch {
      this.unsaved = text;
    }
    this.changes.dispatchEvent(new Event("change"));
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    const subscription = new AbortController();
    const { signal } = subscription;
    this.changes.addEventListener("change", listener, { signal });
    addEventListener("storage", listener, { signal });
    // The Back button can revive a page that slept through a change.
    addEventListener("pageshow", listener, { signal });
    return () => subscription.abort();
  };
}

export const useSaved = (saved: Saved) => useSyncExternalStore(saved.subscribe, saved.get);
