import { useId } from "react";
import type { ArticleText } from "../../protocol/knowledge";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { useTask } from "../../ui/useTask";

interface Props {
  title: string;
  text: ArticleText | null;
  other: ArticleText | null;
  action: string;
  onChoose: () => unknown;
}

/** One of two versions, with the sentences marked that the other lacks. */
export function Choice({ title, text, other, action, onChoose }: Props) {
  const id = useId();
  const task = useTask();
  const shared = new Set(other && sentencesOf(other).map((sentence) => sentence.trim()));
  const differs = (sentence: string) => other && sentence.trim() && !shared.has(sentence.trim());
  return (
    <section className="panel text-version" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      <p tabIndex={0} className={text ? undefined : "muted"}>
        {text
          ? sentencesOf(text).map((each, n) => (differs(each) ? <mark key={n}>{each}</mark> : each))
          : "Nothing."}
      </p>
      <Problem error={task.error} />
      <Button isBusy={task.isBusy} onClick={() => task.run(() => Promise.resolve(onChoose()))}>
        {action}
      </Button>
    </section>
  );
}

function sentencesOf({ title, content, url, category }: ArticleText): string[] {
  const whole = [title, content, url, category].filter(Boolean).join("\n\n");
  return whole.split(/(?<=[.!?] |\n)|(?=\n)/);
}
