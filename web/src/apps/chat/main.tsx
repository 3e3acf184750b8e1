import "../../ui/theme.css";
import "../../ui/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ChatClient } from "../../runtime/chatClient";
import { ChatApp } from "./ChatApp";

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

createRoot(root).render(
  <StrictMode>
    <ChatApp client={new ChatClient()} />
  </StrictMode>,
);
