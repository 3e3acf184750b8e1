import { createContext, use, useSyncExternalStore, type Context } from "react";
import type { Business } from "../protocol/resources";
import type { ChatClient } from "./chatClient";
import type { Store } from "./store";

export const ChatClientContext = createContext<ChatClient | null>(null);
export const BusinessContext = createContext<Business | null>(null);

function useRequired<Value>(context: Context<Value | null>): Value {
  const value = use(context);
  if (value === null) throw new Error("Chat components must be inside a ChatProvider.");
  return value;
}

export const useChatClient = () => useRequired(ChatClientContext);

export const useBusiness = () => useRequired(BusinessContext);

export function useStore<Snapshot extends object>(store: Store<Snapshot>): Snapshot {
  return useSyncExternalStore(store.subscribe, store.get);
}

export function useThread() {
  return useStore(useChatClient().current).thread;
}

export function useThreadState() {
  return useStore(useThread());
}
