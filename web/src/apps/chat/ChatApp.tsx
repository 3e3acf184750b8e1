import { ChatProvider } from "../../features/chat/ChatProvider";
import type { ChatClient } from "../../runtime/chatClient";
import { Loader } from "../../ui/Loader";
import { useVisualViewport } from "../../ui/useVisualViewport";
import { ChatPage } from "./ChatPage";
import "./page.css";

export function ChatApp({ client }: { client: ChatClient }) {
  useVisualViewport();
  return (
    <div className="viewport">
      <Loader load={client.api.business}>
        {(business) => (
          <ChatProvider client={client} business={business}>
            <ChatPage />
          </ChatProvider>
        )}
      </Loader>
    </div>
  );
}
