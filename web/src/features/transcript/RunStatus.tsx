import { CircleAlert, CircleStop } from "lucide-react";
import type { Run } from "../../protocol/runs";
import { Notice } from "../../ui/Notice";
import { phrases } from "../../ui/phrases";
import { Working } from "./Working";

export function RunStatus({ run, onRetry }: { run: Run; onRetry?: () => void }) {
  switch (run.status) {
    case "running":
      return <Working />;
    case "cancelled":
      if (run.isTakenOver) return null;
      return (
        <Notice icon={CircleStop} onRetry={onRetry}>
          {phrases.transcript.stopped}
        </Notice>
      );
    case "failed":
      return (
        <Notice icon={CircleAlert} tone="danger" onRetry={onRetry}>
          {phrases.transcript.incomplete} {run.error}
        </Notice>
      );
    case "finished":
      return null;
  }
}
