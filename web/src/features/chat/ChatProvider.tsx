import { useEffect, type ReactNode } from "react";
import type { Business } from "../../protocol/resources";
import type { ChatClient } from "../../runtime/chatClient";
import { BusinessContext, ChatClientContext } from "../../runtime/hooks";

interface Props {
  client: ChatClient;
  business: Business;
  children: ReactNode;
}

export function ChatProvider({ client, business, children }: Props) {
  useEffect(() => client.start(), [client]);
  return (
    <ChatClientContext value={client}>
      <BusinessContext value={business}>{children}</BusinessContext>
    </ChatClientContext>
  );
}
