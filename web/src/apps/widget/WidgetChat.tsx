import { ChatBody } from "../../features/chat/ChatBody";
import { ChatHeader } from "../../features/chat/ChatHeader";
import { ChatProvider } from "../../features/chat/ChatProvider";
import { usePalette } from "../../features/chat/usePalette";
import type { Business } from "../../protocol/resources";
import type { ChatClient } from "../../runtime/chatClient";

export function WidgetChat({ client, business }: { client: ChatClient; business: Business }) {
  usePalette(business.palette);
  return (
    <ChatProvider client={client} business={business}>
      <ChatHeader />
      <ChatBody />
    </ChatProvider>
  );
}
