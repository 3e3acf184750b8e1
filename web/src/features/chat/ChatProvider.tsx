import type { ReactNode } from "react";
import type { Business } from "../../protocol/resources";
import type { ChatClient } from "../../runtime/chatClient";
import { BusinessContext, ChatClientContext } from "../../runtime/hooks";
import { setLanguage } from "../../ui/phrases";

interface Props {
  client: ChatClient;
  business: Business;
  children: ReactNode;
}

export function ChatProvider({ client, business, children }: Props) {
  // Not in an effect, because the children read their phrases as they first render.
  setLanguage(business.language);
  return (
    <ChatClientContext value={client}>
      <BusinessContext value={business}>{children}</BusinessContext>
    </ChatClientContext>
  );
}
