import { useState, useTransition } from "react";

/** Runs one asynchronous action at a time, and keeps its failure for display. */
export function useAction() {
  const [isPending, startTransition] = useTransition();
  const [failure, setFailure] = useState<{ error: unknown }>();

  function run(action: () => Promise<unknown>) {
    if (isPending) return;
    setFailure(undefined);
    startTransition(async () => {
      await action().catch((error: unknown) => setFailure({ error }));
    });
  }

  return { run, failure, isPending };
}
