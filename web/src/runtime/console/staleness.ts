const TICK_MS = 5000;
const changes = new EventTarget();

/** Something was written, so what is on screen may be out of date. */
export function announceChange(): void {
  changes.dispatchEvent(new Event("change"));
}

export function onChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener("change", listener, { signal });
}

/** Calls back when the network returns, the tab is shown again, or the machine has slept. */
export function onWake(listener: () => void, signal: AbortSignal): void {
  window.addEventListener("online", listener, { signal });
  document.addEventListener(
    "visibilitychange",
    () => {
      if (!document.hidden) listener();
    },
    { signal },
  );
  // No event tells of sleep, but the clock jumps. A hidden tab's timers may be a minute late.
  let lastTick = Date.now();
  const timer = setInterval(() => {
    const hasSlept = Date.now() - lastTick > (document.hidden ? 90_000 : 3 * TICK_MS);
    lastTick = Date.now();
    if (hasSlept) listener();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
