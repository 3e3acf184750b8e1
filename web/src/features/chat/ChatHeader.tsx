import { SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { useBusiness, useChatClient } from "../../runtime/hooks";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";
import { useCompany } from "../handoff/useCompany";
import { HistoryButton } from "../history/HistoryButton";
import { ShopMark } from "./ShopMark";
import "./chat.css";

/** `children` are the app's own buttons. */
export function ChatHeader({ children }: { children?: ReactNode }) {
  const client = useChatClient();
  return (
    <header className="chat-header">
      <ShopMark />
      <div className="chat-title">
        <h1>{useBusiness().name}</h1>
        <p>{useCompany().label}</p>
      </div>
      <IconButton
        icon={SquarePen}
        label={phrases.history.newChat}
        onClick={() => client.newChat()}
      />
      <HistoryButton />
      {children}
    </header>
  );
}
