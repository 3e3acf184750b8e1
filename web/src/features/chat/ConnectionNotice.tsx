import { Info, RefreshCw, WifiOff } from "lucide-react";
import { useChatClient, useStore, useThreadState } from "../../runtime/hooks";
import { useIsOnline } from "../../runtime/useIsOnline";
import { Notice } from "../../ui/Notice";
import { phrases } from "../../ui/phrases";

function useConnectionProblem() {
  const { replacesLostChat } = useStore(useChatClient().current);
  const { isReconnecting, conversation } = useThreadState();
  const isOnline = useIsOnline();
  if (!isOnline) return { icon: WifiOff, text: phrases.connection.offline };
  if (isReconnecting) return { icon: RefreshCw, text: phrases.connection.reconnecting };
  if (replacesLostChat && conversation.runs.length <= 1) {
    return { icon: Info, text: phrases.connection.lostChat };
  }
  return undefined;
}

export function ConnectionNotice() {
  const problem = useConnectionProblem();
  return (
    <div role="status">
      {problem && (
        <Notice icon={problem.icon} tone="warning">
          {problem.text}
        </Notice>
      )}
    </div>
  );
}
