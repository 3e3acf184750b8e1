import { startTransition, useEffect, useOptimistic, useState } from "react";
import type { Opinion } from "../../protocol/resources";
import { useStore, useThread } from "../../runtime/hooks";

/** A change shows at once, and goes back if the server does not take it. */
export function useRating(runId: string) {
  const { ratings } = useThread();
  const [rating, showRating] = useOptimistic(useStore(ratings).byRun.get(runId));
  const [failure, setFailure] = useState<{ error: unknown }>();
  useEffect(() => ratings.load(), [ratings]);

  function save(opinion: Opinion | null, onSaved?: () => void) {
    setFailure(undefined);
    startTransition(async () => {
      showRating(opinion);
      await ratings.save(runId, opinion).then(onSaved, (error: unknown) => setFailure({ error }));
    });
  }

  return { rating, failure, save };
}
