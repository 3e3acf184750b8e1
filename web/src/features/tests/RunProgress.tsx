import { Square } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../protocol/tests";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { useTask } from "../../ui/useTask";

export function RunProgress({ run, children }: { run: Run; children?: ReactNode }) {
  const stopping = useTask();
  const done = run.passed + run.failed;
  const standing = done > 0 ? `${done} of ${run.total} done` : "Getting the assistant ready…";
  return (
    <div className="panel stack">
      <div className="test-progress">
        <strong>{run.isStopping ? "Stopping…" : standing}</strong>
        {children}
        <Button
          icon={Square}
          isBusy={stopping.isBusy || run.isStopping}
          onClick={() => stopping.run(() => api.post(`/test-runs/${run.id}/stop`))}
        >
          Stop
        </Button>
        <progress aria-label="Tests done" value={done} max={run.total} />
      </div>
      <Problem error={stopping.error} />
    </div>
  );
}
