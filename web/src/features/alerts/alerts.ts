import { useRepeated } from "../../runtime/console/useRepeated";
import { useResource } from "../../runtime/console/useResource";

const POLL_MS = 20_000;

export interface Alert {
  id: string;
  monitor: "errors" | "latency" | "budget";
  summary: string;
  raisedAt: string;
  calmSince: string | null;
  clearedAt: string | null;
}

export interface Health {
  limits: { errorPercent: number; p95Seconds: number; windowMinutes: number; leastTurns: number };
  reading: { ended: number; errors: number; timed: number; slow: number; stuck: number };
  alerts: Alert[];
}

export const titles = {
  errors: "Too many errors",
  latency: "Slow answers",
  budget: "Token budget spent",
};

/** As often as the monitors look. */
export function usePolled<Data>(path: string) {
  const resource = useResource<Data>(path);
  const reload = () => {
    if (!document.hidden) resource.reload();
  };
  useRepeated(reload, true, POLL_MS);
  return resource;
}
