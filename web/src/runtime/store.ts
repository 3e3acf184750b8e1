/** An immutable snapshot that React can subscribe to. */
export class Store<Snapshot extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(private snapshot: Snapshot) {}

  readonly get = (): Snapshot => this.snapshot;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  until(isMet: (snapshot: Snapshot) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (!isMet(this.snapshot)) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
  }

  update(changes: Partial<Snapshot>): void {
    this.snapshot = { ...this.snapshot, ...changes };
    for (const listener of this.listeners) listener();
  }
}
