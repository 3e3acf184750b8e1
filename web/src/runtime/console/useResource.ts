import { useEffect, useEffectEvent, useRef, useState } from "react";
import { backOff, SILENCE_LIMIT_MS } from "../connection";
import { api, isOutage } from "./api";
import { onChange, onWake } from "./staleness";

interface Resource<Data> {
  data?: Data;
  error?: unknown;
  /** The data is still that of the path before. */
  isPrevious: boolean;
  reload: () => void;
}

type Outcome<Data> = { data: Data } | { error: unknown };

/**
 * Gets JSON from under /api/console, and again after a change, a sleep or an outage. What it last
 * got stays meanwhile, even from another path: give the component a `key` where that is wrong.
 */
export function useResource<Data>(path: string): Resource<Data> {
  return useLoaded(path, (signal) => api.get<Data>(path, signal));
}

/** The same for data that takes more than one request. A new `key` loads again. */
export function useLoaded<Data>(
  key: string,
  load: (signal: AbortSignal) => Promise<Data>,
): Resource<Data> {
  const [state, setState] = useState<{ key: string; data?: Data; error?: unknown }>({ key });
  const refresh = useRef<() => void>(undefined);
  const loadLatest = useEffectEvent(load);

  useEffect(() => {
    const mounted = new AbortController();
    refresh.current = keepFresh(
      (signal) => loadLatest(signal),
      mounted.signal,
      (outcome) =>
        setState((last) => {
          const keepsData = "error" in outcome && last.key === key && isOutage(outcome.error);
          return { key, data: keepsData ? last.data : undefined, ...outcome };
        }),
    );
    return () => mounted.abort();
  }, [key]);

  const isPrevious = state.key !== key;
  const error = isPrevious ? undefined : state.error;
  return { data: state.data, error, isPrevious, reload: () => refresh.current?.() };
}

/** One request at a time, so that a burst of changes costs two, and answers keep their order. */
function keepFresh<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  signal: AbortSignal,
  show: (outcome: Outcome<Data>) => void,
): () => void {
  let isLoading = false;
  let isStale = false;
  let failures = 0;

  async function loadOnce() {
    const outcome = await load(AbortSignal.any([signal, AbortSignal.timeout(SILENCE_LIMIT_MS)]))
      .then((data) => ({ data }))
      .catch((error: unknown) => ({ error }));
    if (signal.aborted) return;
    show(outcome);
    if ("error" in outcome && isOutage(outcome.error)) void backOff(failures++).then(refresh);
    else failures = 0;
  }

  function refresh() {
    isStale = isLoading;
    if (isLoading || signal.aborted) return;
    isLoading = true;
    void loadOnce().then(() => {
      isLoading = false;
      if (isStale) refresh();
    });
  }

  onChange(refresh, signal);
  onWake(refresh, signal);
  refresh();
  return refresh;
}
