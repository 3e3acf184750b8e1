import { History } from "lucide-react";
import { useState } from "react";
import { useChatClient } from "../../runtime/hooks";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { Loader } from "../../ui/Loader";
import { phrases } from "../../ui/phrases";
import { ThreadList } from "./ThreadList";

export function HistoryButton() {
  const client = useChatClient();
  const [isOpen, setIsOpen] = useState(false);

  function openChat(threadId: string) {
    setIsOpen(false);
    if (threadId !== client.thread.id) client.openChat(threadId);
  }

  return (
    <>
      <IconButton
        icon={History}
        label={phrases.history.title}
        aria-haspopup="dialog"
        onClick={() => setIsOpen(true)}
      />
      {isOpen && (
        <Dialog title={phrases.history.title} placement="side" onClose={() => setIsOpen(false)}>
          <Loader load={client.api.threads}>
            {(threads) => <ThreadList threads={threads} onChoose={openChat} />}
          </Loader>
        </Dialog>
      )}
    </>
  );
}
