import type { HostState } from "../../loader/bridge";
import { ownerOf } from "../../protocol/handoff";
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

  /** How far into the open chat any tab has `heard` from the server, or the shopper has `seen`. */
  function markOf(key: "heard" | "seen"): number {
    const [threadId, eventId] = storage.get(key)?.split(" ") ?? [];
    return threadId === client.thread.id ? Number(eventId) : -1;
  }

  function advance(key: "heard" | "seen", eventId: number): boolean {
    const isNews = eventId > markOf(key);
    if (isNews) storage.set(key, `${client.thread.id} ${eventId}`);
    return isNews;
  }

  function count(state: ThreadState): number {
    const { runs } = state.conversation;
    if (runs.length === 0 || isLoading(state)) return 0;
    const endId = runs.findLast(({ endedAt }) => endedAt)?.endedAt ?? 0;
    if (advance("heard", endId)) shared.set("watchUntil", String(Date.now() + patienceFor(state)));
    if (host.get().isOpen && !document.hidden) {
      advance("seen", endId);
      client.thread.markSeen();
    }
    const seenId = markOf("seen");
    return endId > seenId ? repliesAfter(client.thread.events, seenId) : 0;
  }

  function report(): void {
    const unread = count(client.thread.get());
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
  return ownerOf(conversation) === "bot" ? DAY_MS : 7 * DAY_MS;
}
