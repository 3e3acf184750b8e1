import { useEffect } from "react";
import { useChatClient } from "../../runtime/hooks";

/** For a page that shows the chat whenever it is visible itself. */
export function useSeen(): void {
  const client = useChatClient();
  useEffect(() => {
    const watching = new AbortController();
    client.watchThread(() => {
      if (!document.hidden) client.thread.markSeen();
    }, watching.signal);
    return () => watching.abort();
  }, [client]);
}
