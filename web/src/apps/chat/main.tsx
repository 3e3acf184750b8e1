import "../../ui/theme.css";
import "../../ui/controls.css";
import { ChatClient } from "../../runtime/chatClient";
import { mount } from "../../ui/mount";
import { setLanguage } from "../../ui/phrases";
import { ChatApp } from "./ChatApp";

// The best guess for what shows before the business's own language is known.
setLanguage(navigator.language);

const client = new ChatClient();
client.start();

mount(<ChatApp client={client} />);
