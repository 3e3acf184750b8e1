/** One value that outlives the page, or lasts as long as it where the browser refuses storage. */
export class StoredValue {
  private fallback: string | null = null;

  constructor(readonly key: string) {}

  get(): string | null {
    try {
      return localStorage.getItem(this.key) ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set(value: string | null): void {
    try {
      if (value === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, value);
      this.fallback = null;
    } catch {
      this.fallback = value;
    }
  }
}
