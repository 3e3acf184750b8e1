import { useEffect, useEffectEvent } from "react";
import type { Overview } from "../../protocol/inbox";
import { useStore } from "../hooks";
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
  return useStore(latest).overview;
}

/** The sum of those named. It is undefined until it is known. */
export function useCount(...names: (keyof Overview["counts"])[]): string | undefined {
  const overview = useOverview();
  if (!overview) return undefined;
  const count = names.reduce((sum, name) => sum + overview.counts[name], 0);
  return count < overview.mostCounted ? String(count) : `${overview.mostCounted - 1}+`;
}

/** The shoppers who wait for anyone, or for this member's reply. */
export function useWaitingCount(): string {
  return useCount("waiting", "unanswered") ?? "0";
}
