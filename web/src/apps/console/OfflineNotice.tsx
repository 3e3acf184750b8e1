import { WifiOff } from "lucide-react";
import { session } from "../../runtime/console/session";
import { useStore } from "../../runtime/hooks";
import { useIsOnline } from "../../runtime/useIsOnline";

export function OfflineNotice() {
  const isOnline = useIsOnline();
  const { isReachable } = useStore(session);
  return (
    <div role="status">
      {!(isOnline && isReachable) && (
        <p className="shell-offline" data-tone="warning">
          <WifiOff />
          {isOnline ? "The server cannot be reached." : "You’re offline."} What you see may be out
          of date, and will catch up by itself.
        </p>
      )}
    </div>
  );
}
