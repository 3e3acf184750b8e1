import { ShieldAlert, ShieldCheck } from "lucide-react";
import type { Guardrail } from "../../protocol/activities";
import { Notice } from "../../ui/Notice";

export function VerdictNotice({ guardrail: { verdict, reason } }: { guardrail: Guardrail }) {
  if (verdict === "passed") return null;
  const isBlocked = verdict === "blocked";
  return (
    <Notice icon={isBlocked ? ShieldAlert : ShieldCheck} tone={isBlocked ? "warning" : "neutral"}>
      {reason}
    </Notice>
  );
}
