/** Where a chat keeps what must outlive the page. */
export interface ChatStorage {
  get(key: string): string | null;
  set(key: string, value: string | null): void;
  /** Tells of each change that another tab makes, until `signal` aborts. */
  watch(onChange: (key: string, value: string | null) => void, signal: AbortSignal): void;
}

const PREFIX = "deskhand.";

/** The page's `localStorage`, or its memory where the browser refuses that. */
export class BrowserStorage implements ChatStorage {
  private readonly fallback = new Map<string, string | null>();

  get(key: string): string | null {
    const unsaved = this.fallback.get(key) ?? null;
    try {
      return localStorage.getItem(PREFIX + key) ?? unsaved;
    } catch {
      return unsaved;
    }
  }

  set(key: string, value: string | null): void {
    try {
      if (value === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, value);
      this.fallback.delete(key);
    } catch {
      this.fallback.set(key, value);
    }
  }

  watch(onChange: (key: string, value: string | null) => void, signal: AbortSignal): void {
    const report = ({ key, newValue }: StorageEvent) => {
      if (key?.startsWith(PREFIX)) onChange(key.slice(PREFIX.length), newValue);
    };
    window.addEventListener("storage", report, { signal });
  }
}

export class StoredValue {
  constructor(
    private readonly storage: ChatStorage,
    readonly key: string,
  ) {}

  get(): string | null {
    return this.storage.get(this.key);
  }

  set(value: string | null): void {
    this.storage.set(this.key, value);
  }
}
