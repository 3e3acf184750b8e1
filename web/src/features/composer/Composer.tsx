import { ArrowUp, CircleAlert, Square } from "lucide-react";
import { useState, type SyntheticEvent } from "react";
import { isAnswering } from "../../protocol/conversation";
import { useBusiness, useChatClient, useThread, useThreadState } from "../../runtime/hooks";
import { isBusy } from "../../runtime/threadState";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { IconButton } from "../../ui/IconButton";
import { Notice } from "../../ui/Notice";
import { phrases } from "../../ui/phrases";
import { useTask } from "../../ui/useTask";
import { useCompany } from "../handoff/useCompany";
import { isSendKey } from "./keys";
import { useComposerInput } from "./useComposerInput";
import "./composer.css";

export function Composer() {
  const { visitor } = useChatClient();
  const thread = useThread();
  const state = useThreadState();
  const { placeholder } = useCompany();
  const stopping = useTask();
  const [draft, setDraft] = useState("");
  const inputRef = useComposerInput(draft, state.sentCount);

  const text = draft.trim();
  // The server counts code points, not UTF-16 units.
  const excess = Array.from(text).length - useBusiness().maxMessageLength;
  const canSend = text !== "" && excess <= 0 && !isBusy(state);
  const canStop = isAnswering(state.conversation);

  function edit(newDraft: string) {
    if (draft === "") visitor.prepare();
    setDraft(newDraft);
  }

  function send(event: SyntheticEvent) {
    event.preventDefault();
    if (!canSend) return;
    thread.send(text);
    setDraft("");
  }

  return (
    <>
      {canStop && <ErrorNotice error={stopping.error} />}
      {excess > 0 && (
        <Notice icon={CircleAlert} tone="danger" role="alert">
          {phrases.composer.tooLong(excess)}
        </Notice>
      )}
      <div className="composer">
        <textarea
          ref={inputRef}
          name="message"
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={phrases.composer.label}
          aria-invalid={excess > 0}
          placeholder={placeholder}
          value={draft}
          onChange={(event) => edit(event.target.value)}
          onKeyDown={(event) => {
            if (isSendKey(event.nativeEvent)) send(event);
          }}
        />
        {/* One button for both jobs, and never `disabled`, so that it keeps the focus. */}
        <IconButton
          className="composer-button"
          icon={canStop ? Square : ArrowUp}
          label={canStop ? phrases.composer.stop : phrases.composer.send}
          aria-disabled={!canStop && !canSend}
          onClick={canStop ? () => stopping.run(() => thread.stop()) : send}
        />
      </div>
    </>
  );
}
