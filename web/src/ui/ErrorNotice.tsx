import { CircleAlert } from "lucide-react";
import { Notice } from "./Notice";
import { describeError } from "./phrases";

interface Props {
  error: unknown;
  lead?: string;
  onRetry?: () => void;
  retryLabel?: string;
}

/** Shows nothing when there is no error. */
export function ErrorNotice({ error, lead, ...retry }: Props) {
  if (error === undefined) return null;
  return (
    <Notice icon={CircleAlert} tone="danger" role="alert" {...retry}>
      {lead} {describeError(error)}
    </Notice>
  );
}
