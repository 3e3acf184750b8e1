import type { ReactNode } from "react";
import { Skeleton } from "../Skeleton";
import { Problem } from "./Problem";

interface Props<Data> {
  resource: { data?: Data; error?: unknown; reload: () => void };
  children: (data: Data) => ReactNode;
}

/** A skeleton, then the data or an error that can be retried. */
export function Loaded<Data>({ resource: { data, error, reload }, children }: Props<Data>) {
  if (data !== undefined) return children(data);
  return (
    <div className="unloaded">
      {error === undefined ? <Skeleton /> : <Problem error={error} onRetry={reload} />}
    </div>
  );
}
