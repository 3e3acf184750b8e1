import type { LoggedEvent } from "../../protocol/events";

/** How many runs that said something, the assistant's or a person's, ended after an event. */
export function repliesAfter(events: readonly LoggedEvent[], seenId: number): number {
  let count = 0;
  let hasSpoken = false;
  for (const { id, event } of events) {
    if (event.type === "RUN_STARTED") hasSpoken = false;
    if (event.type === "TEXT_MESSAGE_START") hasSpoken = true;
    const ends = event.type === "RUN_FINISHED" || event.type === "RUN_ERROR";
    if (ends && hasSpoken && id > seenId) count++;
  }
  return count;
}
