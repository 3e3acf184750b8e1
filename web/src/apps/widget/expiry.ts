const WARNING_MS = 60_000;
/** Timers stand still while a computer sleeps, so the clock is read this often instead. */
const CHECK_MS = 5000;

/** Warns once of each JWT's end, in time for the shop to sign another. */
export class ExpiryWatch {
  private timer: ReturnType<typeof setInterval> | undefined;
  private wasLate = false;

  constructor(private readonly warn: () => void) {}

  follow(expiresAt: number | undefined): void {
    clearInterval(this.timer);
    if (!expiresAt) return;
    const left = expiresAt - Date.now();
    // Two in a row that are already over mean a wrong clock, and asking again would never end.
    if (left <= 0 && !this.wasLate) this.warn();
    this.wasLate = left <= 0;
    if (left > 0) this.warnAt(expiresAt - Math.min(WARNING_MS, left / 2));
  }

  private warnAt(time: number): void {
    this.timer = setInterval(() => {
      if (Date.now() < time) return;
      clearInterval(this.timer);
      this.warn();
    }, CHECK_MS);
  }
}
