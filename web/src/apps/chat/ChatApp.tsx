import { ChatProvider } from "../../features/chat/ChatProvider";
import { loadBusiness } from "../../runtime/business";
import type { ChatClient } from "../../runtime/chatClient";
import { Loader } from "../../ui/Loader";
import { useVisualViewport } from "../../ui/useVisualViewport";
import { ChatPage } from "./ChatPage";
import "./page.css";

export function ChatApp({ client }: { client: ChatClient }) {
  useVisualViewport();
  return (
    <div className="viewport">
      <Loader load={loadBusiness}>
        {(business) => (
          <ChatProvider client={client} business={business}>
            <ChatPage />
          </ChatProvider>
        )}
      </Loader>
    </div>
  );
}
