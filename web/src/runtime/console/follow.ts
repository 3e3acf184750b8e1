import { hasStatus } from "../../protocol/errors";
import type { LoggedEvent } from "../../protocol/events";
import { backOff, withEventStream } from "../connection";
import { consoleRequest } from "./api";
import { onWake } from "./staleness";

interface Follower {
  take: (batch: LoggedEvent[], headers: Headers) => void;
  /** The last event that it has. */
  cursor?: () => number;
  /** For a stream that only matters on screen: browsers allow few connections to one server. */
  restsWhenHidden?: boolean;
}

/**
 * Follows a stream under /api/console until `signal` aborts. It connects anew after a failure or a
 * sleep, which can leave a connection that is dead and looks open, and when the result is called.
 */
export function follow(path: string, signal: AbortSignal, follower: Follower): () => void {
  let current = new AbortController();

  function reconnect() {
    current.abort();
    current = new AbortController();
    if (follower.restsWhenHidden && document.hidden) return;
    void keepReading(path, AbortSignal.any([signal, current.signal]), follower);
  }

  onWake(reconnect, signal);
  document.addEventListener(
    "visibilitychange",
    () => {
      if (follower.restsWhenHidden && document.hidden) current.abort();
    },
    { signal },
  );
  reconnect();
  return reconnect;
}

async function keepReading(path: string, signal: AbortSignal, { take, cursor }: Follower) {
  const open = (connection: AbortSignal) =>
    consoleRequest(path, {
      signal: connection,
      headers: { "Last-Event-ID": String(cursor?.() ?? 0) },
    });
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      await withEventStream(open, signal, async (batches, headers) => {
        failures = 0;
        take([], headers);
        for await (const batch of batches) take(batch, headers);
      });
    } catch (error) {
      if (hasStatus(error, 401, 404)) return;
    }
    await backOff(failures);
  }
}
