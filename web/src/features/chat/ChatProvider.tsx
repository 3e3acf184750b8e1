import { useEffect, type ReactNode } from "react";
import type { Business } from "../../protocol/resources";
import type { ChatClient } from "../../runtime/chatClient";
import { BusinessContext, ChatClientContext } from "../../runtime/hooks";
import { setLanguage } from "../../ui/phrases";

interface Props {
  client: ChatClient;
  business: Business;
  children: ReactNode;
}

/** Keeps the client connected for as long as it is shown. */
export function ChatProvider(props: Props) {
  useEffect(() => props.client.start(), [props.client]);
  return <StartedChatProvider {...props} />;
}

export function StartedChatProvider({ client, business, children }: Props) {
  // Not in an effect, because the children read their phrases as they first render.
  setLanguage(business.language);
  return (
    <ChatClientContext value={client}>
      <BusinessContext value={business}>{children}</BusinessContext>
    </ChatClientContext>
  );
}
