import { useEffect, useState, type ReactNode } from "react";
import { ErrorNotice } from "./ErrorNotice";
import { Skeleton } from "./Skeleton";

interface Props<Data> {
  /** Must keep its identity between renders: a new function loads again. */
  load: () => Promise<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows a skeleton, then the data or an error that can be retried. */
export function Loader<Data>({ load, children }: Props<Data>) {
  const [outcome, setOutcome] = useState<{ data: Data } | { error: unknown }>();
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let isWanted = true;
    void load()
      .then((data) => ({ data }))
      .catch((error: unknown) => ({ error }))
      .then((settled) => {
        if (isWanted) setOutcome(settled);
      });
    return () => {
      isWanted = false;
    };
  }, [load, attempt]);

  function retry() {
    setOutcome(undefined);
    setAttempt(attempt + 1);
  }

  if (!outcome) return <Skeleton />;
  if ("error" in outcome) return <ErrorNotice error={outcome.error} onRetry={retry} />;
  return children(outcome.data);
}
