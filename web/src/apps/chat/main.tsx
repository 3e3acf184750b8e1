import "../../ui/theme.css";
import "../../ui/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ChatClient } from "../../runtime/chatClient";
import { setLanguage } from "../../ui/phrases";
import { ChatApp } from "./ChatApp";

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

// The best guess for what shows before the business's own language is known.
setLanguage(navigator.language);

const client = new ChatClient();
client.start();

createRoot(root).render(
  <StrictMode>
    <ChatApp client={client} />
  </StrictMode>,
);
