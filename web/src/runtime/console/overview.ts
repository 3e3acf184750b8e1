import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { Overview } from "../../protocol/inbox";
import { Store } from "../store";
import { follow } from "./follow";
import { useResource } from "./useResource";

const latest = new Store<{ overview?: Overview }>({});
const signals = new Store({});

/** Calls back whenever a conversation may have changed. */
export function useInboxChanges(listener: () => void): void {
  const onChange = useEffectEvent(listener);
  useEffect(() => signals.subscribe(() => onChange()), []);
}

/** The shell calls this once, and every page then shares one connection and one set of counts. */
export function useLiveOverview(): void {
  const { data, reload } = useResource<Overview>("/inbox/overview");
  useInboxChanges(reload);
  useEffect(() => latest.update({ overview: data }), [data]);
  useEffect(() => {
    const mounted = new AbortController();
    follow("/inbox/changes", mounted.signal, {
      take: (batch) => {
        if (batch.length > 0) signals.update({});
      },
    });
    return () => mounted.abort();
  }, []);
}

export function useOverview(): Overview | undefined {
  return useSyncExternalStore(latest.subscribe, latest.get).overview;
}

/** Undefined until it is known. */
export function useCount(name: keyof Overview["counts"]): string | undefined {
  const overview = useOverview();
  if (!overview) return undefined;
  const count = overview.counts[name];
  return count < overview.mostCounted ? String(count) : `${count - 1}+`;
}
