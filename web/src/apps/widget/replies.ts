import type { HostState } from "../../loader/bridge";
import type { ChatStorage } from "../../runtime/storage";
import type { Store } from "../../runtime/store";
import { isLoading, type ThreadState } from "../../runtime/threadState";
import { tellHost } from "./hostLink";
import type { Admitted } from "./people";
import { repliesAfter } from "./unread";

const DAY_MS = 24 * 3600 * 1000;

/** Keeps the badge true, and tells later pages for how long replies are worth listening for. */
export function watchReplies(
  { client, storage }: Admitted,
  host: Store<HostState>,
  shared: ChatStorage,
  signal: AbortSignal,
): void {
  let told: number | undefined;

  function count(): number {
    const { id, events, get } = client.thread;
    const state = get();
    const [seenThread, seenEvent] = storage.get("seen")?.split(" ") ?? [];
    const seenId = seenThread === id ? Number(seenEvent) : -1;
    const endId = state.conversation.runs.findLast((run) => run.endedAt)?.endedAt ?? 0;
    const isReading = host.get().isOpen && !document.hidden;
    const hasNews = state.conversation.runs.length > 0 && !isLoading(state) && endId > seenId;
    if (hasNews && (isReading || seenId < 0)) {
      storage.set("seen", `${id} ${isReading ? endId : 0}`);
      shared.set("watchUntil", String(Date.now() + patienceFor(state)));
    }
    return isReading || endId <= seenId ? 0 : repliesAfter(events, seenId);
  }

  function report(): void {
    const unread = count();
    if (unread !== told) tellHost("unread", (told = unread));
  }

  client.watchThread(report, signal);
  storage.watch(report, signal);
  signal.addEventListener("abort", host.subscribe(report));
  document.addEventListener("visibilitychange", report, { signal });
  report();
}

/** A person may take days to answer. */
function patienceFor({ conversation }: ThreadState): number {
  return (conversation.state.owner ?? "bot") === "bot" ? DAY_MS : 7 * DAY_MS;
}
