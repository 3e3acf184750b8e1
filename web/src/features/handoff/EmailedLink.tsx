import { useEffect, useState } from "react";
import { useChatClient } from "../../runtime/hooks";
import { Dialog } from "../../ui/Dialog";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";
import { useTask } from "../../ui/useTask";
import "./handoff.css";

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get("conversation");

/** It takes a click to spend the link, since some mail scanners run a page's scripts. */
export function EmailedLink() {
  const client = useChatClient();
  const [token, setToken] = useState(tokenInAddress);
  const { run, error, isBusy } = useTask();

  useEffect(() => {
    const notice = () => setToken(tokenInAddress());
    window.addEventListener("hashchange", notice);
    return () => window.removeEventListener("hashchange", notice);
  }, []);

  function close() {
    history.replaceState(null, "", location.pathname + location.search);
    setToken(null);
  }

  async function open(link: string) {
    client.openChat((await client.api.openLink(link)).threadId);
    close();
  }

  if (!token) return null;
  return (
    <Dialog title={phrases.handoff.linkTitle} onClose={close}>
      <div className="handoff-link">
        <p>{phrases.handoff.linkText}</p>
        <ErrorNotice error={error} />
        <button
          type="button"
          className="handoff-button"
          aria-busy={isBusy}
          onClick={() => run(() => open(token))}
        >
          {phrases.handoff.openLink}
        </button>
      </div>
    </Dialog>
  );
}
