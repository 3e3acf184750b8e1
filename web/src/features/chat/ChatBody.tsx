import { useThread } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";
import { Composer } from "../composer/Composer";
import { Announcer } from "../transcript/Announcer";
import { Transcript } from "../transcript/Transcript";
import { ConnectionNotice } from "./ConnectionNotice";
import { Footnote } from "./Footnote";
import "./chat.css";

export function ChatBody() {
  // The key gives each chat its own scroll position and draft.
  return (
    <main key={useThread().id} className="chat-body" aria-label={phrases.assistant}>
      <Transcript />
      <Announcer />
      <div className="chat-footer">
        <ConnectionNotice />
        <Composer />
        <Footnote />
      </div>
    </main>
  );
}
