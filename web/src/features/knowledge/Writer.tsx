import { useEffect, useId, useState } from "react";
import type { ArticleText } from "../../protocol/knowledge";
import { consoleRequest } from "../../runtime/console/api";
import { jsonOf } from "../../runtime/http";
import { Field, TextArea } from "../../ui/console/Field";
import { Markdown } from "../../ui/markdown/Markdown";

export const BLANK: ArticleText = { title: "", content: "", url: "", category: "" };
const PAUSE_MS = 250;

interface Props {
  text: ArticleText;
  onChange: (text: ArticleText) => void;
  /** For a short answer, which needs no link or category. */
  isBrief?: boolean;
}

export function Writer({ text, onChange, isBrief }: Props) {
  const bound = (name: keyof ArticleText) => ({
    value: text[name],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...text, [name]: target.value }),
  });
  return (
    <>
      <Field label="Title" required maxLength={500} {...bound("title")} />
      <div className="side-by-side">
        <TextArea
          label={isBrief ? "Answer" : "Text"}
          required
          rows={isBrief ? 5 : 14}
          hint="Markdown works: ## Heading, **bold**, - list, [link](https://…)"
          {...bound("content")}
        />
        <Preview markdown={text.content} />
      </div>
      {!isBrief && (
        <div className="side-by-side">
          <Field label="Link to its page (optional)" type="url" {...bound("url")} />
          <Field label="Category (optional)" maxLength={500} {...bound("category")} />
        </div>
      )}
    </>
  );
}

/** The server cleans the text, so this is what shoppers would get. */
function Preview({ markdown }: { markdown: string }) {
  const id = useId();
  const [cleaned, setCleaned] = useState(markdown);
  useEffect(() => {
    const outdated = new AbortController();
    const options = { json: { content: markdown }, signal: outdated.signal };
    const timer = setTimeout(() => {
      jsonOf<{ content: string }>(consoleRequest("/knowledge/preview", options)).then(
        ({ content }) => setCleaned(content),
        () => outdated.signal.aborted || setCleaned(markdown),
      );
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [markdown]);
  return (
    <div className="text-preview">
      <h2 id={id}>Preview</h2>
      <div className="panel" role="region" aria-labelledby={id} tabIndex={0}>
        {cleaned ? <Markdown text={cleaned} /> : <p className="muted">Nothing written yet.</p>}
      </div>
    </div>
  );
}
