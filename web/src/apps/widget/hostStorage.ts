import type { ChatStorage } from "../../runtime/storage";

type OnChange = (key: string, value: string | null) => void;

/** A copy of what the shop's page stores for the chat. Each change is passed on to the page. */
export class HostStorage implements ChatStorage {
  private readonly values = new Map<string, string>();
  private readonly watchers = new Set<OnChange>();

  constructor(private readonly save: OnChange) {}

  keys(): string[] {
    return [...this.values.keys()];
  }

  get(key: string): string | null {
    return this.values.get(key) ?? null;
  }

  set(key: string, value: string | null): void {
    if (this.copy(key, value)) this.save(key, value);
  }

  watch(onChange: OnChange, signal: AbortSignal): void {
    this.watchers.add(onChange);
    signal.addEventListener("abort", () => this.watchers.delete(onChange));
  }

  receive(key: string, value: string | null): void {
    if (this.copy(key, value)) for (const onChange of this.watchers) onChange(key, value);
  }

  /** The keys under one name, out of sight of all the others. */
  within(name: string): ChatStorage {
    const prefix = `${name}.`;
    return {
      get: (key) => this.get(prefix + key),
      set: (key, value) => this.set(prefix + key, value),
      watch: (onChange, signal) =>
        this.watch((key, value) => {
          if (key.startsWith(prefix)) onChange(key.slice(prefix.length), value);
        }, signal),
    };
  }

  /** Says whether anything changed. */
  private copy(key: string, value: string | null): boolean {
    if (value === this.get(key)) return false;
    if (value === null) this.values.delete(key);
    else this.values.set(key, value);
    return true;
  }
}
