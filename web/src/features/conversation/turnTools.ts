import type { ComponentType } from "react";

/** Each is shown under every finished turn of the assistant. */
export const turnTools: ComponentType<{ threadId: string; runId: string }>[] = [];
