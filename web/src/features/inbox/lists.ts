import type { ListName } from "../../protocol/inbox";
import { conversationUrl } from "../../protocol/inbox";
import { withQuery } from "../../runtime/console/api";
import { HOME, useLocation } from "../../runtime/console/location";

export const LISTS: Record<ListName, { title: string; empty: string; hint: string }> = {
  waiting: {
    title: "Waiting",
    empty: "Nobody is waiting",
    hint: "Shoppers who need a person appear here, longest wait first.",
  },
  mine: {
    title: "Mine",
    empty: "You have no open chats",
    hint: "Claim one from Waiting, or reply to any conversation.",
  },
  team: {
    title: "Team",
    empty: "No open chats with colleagues",
    hint: "What the rest of the team has claimed appears here.",
  },
  bot: {
    title: "Bot",
    empty: "No conversations yet",
    hint: "Those that the assistant handles by itself appear here.",
  },
  closed: {
    title: "Closed",
    empty: "Nothing is resolved yet",
    hint: "A chat stays here until its shopper writes again.",
  },
};
export const LIST_NAMES = Object.keys(LISTS) as ListName[];

/** What the address says is on screen. */
export interface View {
  list: ListName;
  search: string;
  threadId?: string;
}

export function useView(): View {
  const { segments, query } = useLocation();
  const list = LIST_NAMES.find((name) => name === query.get("list")) ?? "waiting";
  return { list, search: query.get("q") ?? "", threadId: segments[1] };
}

export function urlOf({ list, search, threadId }: View): string {
  const path = threadId ? conversationUrl(threadId) : `${HOME}/inbox`;
  return withQuery(path, { list: list === "waiting" ? null : list, q: search });
}
