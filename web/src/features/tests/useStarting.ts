import { runUrl, type Run } from "../../protocol/tests";
import { api } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useTask } from "../../ui/useTask";

/** Runs one test, or all of them, and goes to the results. */
export function useStarting() {
  const task = useTask();
  const start = (testId?: string) =>
    task.run(async () => navigate(runUrl((await api.post<Run>("/test-runs", { testId })).id)));
  return { ...task, start };
}
