import type { Details } from "../../protocol/inbox";
import { useMember } from "../../runtime/console/session";

/** What the member may do with a conversation. The server checks the same. */
export function useHold({ handoff }: Details) {
  const member = useMember();
  const isOpen = handoff?.state === "waiting" || handoff?.state === "staff";
  const isMine = isOpen && handoff.assigneeId === member.id;
  const colleague = handoff?.state === "staff" && !isMine ? handoff.assigneeName : null;
  const isAdmin = member.role === "admin";
  return {
    isMine,
    colleague,
    canClaim: !isMine && !colleague,
    canAssign: isMine || (isAdmin && isOpen),
    canEnd: isOpen && (!colleague || isAdmin),
  };
}
