import { CircleAlert } from "lucide-react";
import { ApiError } from "../../protocol/errors";
import { Notice } from "../Notice";

/** Shows nothing when there is no error. */
export function Problem({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  if (error === undefined) return null;
  const refusal = error instanceof ApiError && error.message;
  return (
    <Notice icon={CircleAlert} tone="danger" role="alert" onRetry={onRetry}>
      {refusal || "The server could not be reached. Check your connection."}
    </Notice>
  );
}
