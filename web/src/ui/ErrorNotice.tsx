import { CircleAlert } from "lucide-react";
import { Notice } from "./Notice";
import { describeError } from "./phrases";

interface Props {
  error: unknown;
  lead?: string;
  onRetry?: () => void;
}

export function ErrorNotice({ error, lead, onRetry }: Props) {
  return (
    <Notice icon={CircleAlert} tone="danger" role="alert" onRetry={onRetry}>
      {lead} {describeError(error)}
    </Notice>
  );
}
