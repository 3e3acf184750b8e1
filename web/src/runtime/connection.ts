import type { LoggedEvent } from "../protocol/events";
import { readEventBatches } from "../protocol/sse";

/** The server pings every 25 seconds, so this much silence means a dead connection. */
export const SILENCE_LIMIT_MS = 40_000;

/** Opens an event stream, and closes it when `signal` aborts, it falls silent, or `read` ends. */
export async function withEventStream(
  open: (signal: AbortSignal) => Promise<Response>,
  signal: AbortSignal,
  read: (batches: AsyncIterable<LoggedEvent[]>, headers: Headers) => Promise<void>,
): Promise<void> {
  const connection = new AbortController();
  const close = () => connection.abort();
  let watchdog = setTimeout(close, SILENCE_LIMIT_MS);

  async function* watched(response: Response) {
    for await (const batch of readEventBatches(response)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(close, SILENCE_LIMIT_MS);
      yield batch;
    }
  }

  signal.addEventListener("abort", close);
  try {
    const response = await open(connection.signal);
    signal.throwIfAborted();
    await read(watched(response), response.headers);
  } finally {
    signal.removeEventListener("abort", close);
    clearTimeout(watchdog);
    close();
  }
}

/** Waits longer after each failure, with jitter so that tabs don't all return at once. */
export function backOff(failures: number): Promise<void> {
  const ceiling = Math.min(500 * 2 ** failures, 15_000);
  return new Promise((resolve) => setTimeout(resolve, (ceiling * (1 + Math.random())) / 2));
}
