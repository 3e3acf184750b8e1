import { Lock, Send, Sparkles, TextQuote, TriangleAlert } from "lucide-react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { ApiError } from "../../protocol/errors";
import { threadPath, type Details } from "../../protocol/inbox";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { useShortcuts } from "../../ui/console/useShortcuts";
import { IconButton } from "../../ui/IconButton";
import { Notice } from "../../ui/Notice";
import { useTask } from "../../ui/useTask";
import { DraftArea } from "./DraftArea";
import { SuggestionCard, useSuggestion } from "./SuggestionCard";
import { useDraft, type Mode } from "./useDraft";
import { useHold } from "./useHold";
import "./replyBox.css";

interface Props {
  threadId: string;
  details: Details;
  lastEventId: number;
  onSend: () => void;
  onStale: () => void;
}

export function ReplyBox({ threadId, details, lastEventId, onSend, onStale }: Props) {
  const { colleague, isMine } = useHold(details);
  const [mode, setMode] = useState<Mode>(colleague ? "note" : "reply");
  const drafts = {
    reply: useDraft(threadId, "reply", lastEventId),
    note: useDraft(threadId, "note", lastEventId),
  };
  const { draft, write, clear } = drafts[mode];
  const area = useRef<HTMLTextAreaElement>(null);
  const tasks = { reply: useTask(), note: useTask() };
  const { error, isBusy, run } = tasks[mode];
  const [warning, setWarning] = useState<{ text: string; begunAt: number }>();
  // A warning holds for its own draft, so one that is begun afresh is checked afresh.
  const staleness = mode === "reply" && warning?.begunAt === draft?.begunAt && warning?.text;
  const suggestion = useSuggestion(threadId);

  function begin(next: Mode) {
    flushSync(() => setMode(next));
    area.current?.focus();
  }

  function append(to: Mode, text: string) {
    drafts[to].write([drafts[to].draft?.text.trimEnd(), text].filter(Boolean).join(" "));
    begin(to);
  }

  function send() {
    if (!draft?.text.trim()) return;
    // Once warned, the member has looked at what is on screen.
    const seenUpTo = staleness ? lastEventId : draft.begunAt;
    onSend();
    run(async () => {
      try {
        await api.post(`${threadPath(threadId)}/${mode}`, {
          id: draft.id,
          text: draft.text,
          ...(mode === "reply" && { lastEventId: seenUpTo }),
        });
        clear({ ...draft, begunAt: seenUpTo });
      } catch (refusal) {
        onStale();
        if (!(refusal instanceof ApiError && refusal.code === "stale_reply")) throw refusal;
        setWarning({ text: refusal.message, begunAt: draft.begunAt });
      }
    });
  }

  useShortcuts({ r: () => begin("reply"), n: () => begin("note"), s: suggestion.ask });

  const replyHint = colleague
    ? `${colleague} has this conversation.`
    : isMine
      ? "Reply, or type / for a saved reply"
      : "Replying claims this conversation";
  return (
    <div className="reply-box">
      <SuggestionCard
        suggestion={suggestion}
        values={details.placeholders}
        onUse={(text) => append("reply", text)}
      />
      {staleness && (
        <Notice icon={TriangleAlert} tone="warning" role="alert">
          {staleness} Read it above.{" "}
          <span className="for-keyboards">
            <kbd>Enter</kbd> sends yours anyway.
          </span>
        </Notice>
      )}
      <Problem error={error} />
      <div className="reply-frame" data-mode={mode}>
        <div className="reply-modes" role="group" aria-label="Kind of message">
          <button type="button" aria-pressed={mode === "reply"} onClick={() => begin("reply")}>
            Reply
          </button>
          <button type="button" aria-pressed={mode === "note"} onClick={() => begin("note")}>
            Note
          </button>
        </div>
        <DraftArea
          ref={area}
          label={mode === "reply" ? "Reply to the shopper" : "Private note"}
          placeholder={mode === "reply" ? replyHint : "Only staff see this"}
          text={draft?.text ?? ""}
          onChange={write}
          onSend={send}
        />
        <div className="reply-tools">
          <IconButton
            icon={TextQuote}
            label="Insert a saved reply"
            onClick={() => append(mode, "/")}
          />
          <Button kind="quiet" icon={Sparkles} isBusy={suggestion.isBusy} onClick={suggestion.ask}>
            Suggest
          </Button>
          <Button
            kind="primary"
            icon={mode === "reply" ? Send : Lock}
            isBusy={isBusy || !draft?.text.trim()}
            onClick={send}
          >
            {mode === "note" ? "Add note" : staleness ? "Send anyway" : "Send"}
          </Button>
        </div>
      </div>
    </div>
  );
}
