import { useState } from "react";

/** Runs one asynchronous task at a time, and keeps its failure for display. */
export function useTask() {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });

  function run(task: () => Promise<unknown>) {
    if (state.isBusy) return;
    setState({ isBusy: true });
    task().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, error }),
    );
  }

  return { ...state, run };
}
