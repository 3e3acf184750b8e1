import { useEffect } from "react";
import { announceChange } from "../../runtime/console/staleness";
import { usePolled } from "./alerts";

const WHILE_TRYING_MS = 2000;

export interface Letter {
  id: string;
  /** A webhook has none. */
  recipient: string | null;
  subject: string;
  createdAt: string;
  tries: number;
  error: string | null;
  nextTryAt: string | null;
}

export const usePolledBacklog = () => usePolled<{ undelivered: Letter[] }>("/outbox");

/** While a letter is being tried, it looks again soon, so that the result shows. */
export function useBacklog() {
  const backlog = usePolledBacklog();
  useEffect(() => {
    if (!backlog.data?.undelivered.some(isBeingTried)) return;
    const timer = setTimeout(announceChange, WHILE_TRYING_MS);
    return () => clearTimeout(timer);
  }, [backlog.data]);
  return backlog;
}

export function isBeingTried({ nextTryAt }: Letter): boolean {
  return nextTryAt !== null && Date.parse(nextTryAt) <= Date.now();
}
