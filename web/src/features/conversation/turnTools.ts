import type { ComponentType } from "react";
import { WhyButton } from "../why/WhyButton";

/** Each is shown under every finished turn of the assistant. */
export const turnTools: ComponentType<{ threadId: string; runId: string }>[] = [WhyButton];
