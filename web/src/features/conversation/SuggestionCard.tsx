import { Sparkles, X } from "lucide-react";
import { useState } from "react";
import { threadPath, type Details, type Suggestion } from "../../protocol/inbox";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { IconButton } from "../../ui/IconButton";
import { Markdown } from "../../ui/markdown/Markdown";
import { Skeleton } from "../../ui/Skeleton";
import { useTask } from "../../ui/useTask";
import { Excerpts } from "./Excerpts";
import { Revealed } from "./Revealed";

export function useSuggestion(threadId: string) {
  const [made, setMade] = useState<Suggestion>();
  const { run, isBusy, error } = useTask();
  const ask = () =>
    run(() => api.post<Suggestion>(`${threadPath(threadId)}/suggestion`).then(setMade));
  return { made, isBusy, error, ask, dismiss: () => setMade(undefined) };
}

interface Props {
  suggestion: ReturnType<typeof useSuggestion>;
  values: Details["placeholders"];
  onUse: (text: string) => void;
}

export function SuggestionCard({
  suggestion: { made, isBusy, error, dismiss },
  values,
  onUse,
}: Props) {
  if (isBusy) return <Skeleton />;
  if (!made || error !== undefined) return <Problem error={error} />;
  const { question, text, sources } = made;
  return (
    <div className="suggestion" role="group" aria-label="Suggested reply">
      <div className="suggestion-heading">
        <Sparkles />
        <p className="truncated">
          <strong>Suggested reply</strong>{" "}
          {question && (
            <>
              to “<Revealed text={question} values={values} />”
            </>
          )}
        </p>
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </div>
      {text ? (
        <>
          <div className="suggestion-text" tabIndex={0}>
            <Markdown text={text} />
          </div>
          <div className="suggestion-foot">
            <Excerpts sources={sources} />
            <Button
              autoFocus={!document.activeElement?.matches("input, textarea")}
              onClick={() => {
                onUse(text);
                dismiss();
              }}
            >
              Use this
            </Button>
          </div>
        </>
      ) : (
        <p role="status">{whyNot(made)}</p>
      )}
    </div>
  );
}

function whyNot({ question, asksForChange }: Suggestion): string {
  if (asksForChange) return "They want to change an order, which is for you to decide.";
  if (question) return "The assistant found no answer to this.";
  return "Their latest messages ask nothing that the assistant could look up.";
}
