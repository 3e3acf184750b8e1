import { useState } from "react";
import type { ArticleList } from "../../protocol/knowledge";
import { withQuery } from "../../runtime/console/api";
import { useResource } from "../../runtime/console/useResource";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { SearchField } from "../knowledge/SearchField";

interface Props {
  onPick: (articleId: string) => Promise<unknown>;
  onClose: () => void;
}

export function ArticlePicker({ onPick, onClose }: Props) {
  const [q, setQ] = useState("");
  const articles = useResource<ArticleList>(withQuery("/knowledge/articles", { q }));
  return (
    <FormDialog
      title="Which article answers it?"
      submit="Use this article"
      onSubmit={({ article = "" }) => onPick(article)}
      onClose={onClose}
    >
      <SearchField label="Search articles" value={q} onChange={setQ} />
      <Loaded resource={articles}>
        {({ page }) => (
          <div className="asked-as" role="radiogroup" aria-label="Articles">
            {page.items.map(({ id, title, excerpt, isHidden }) => (
              <label key={id}>
                <input type="radio" name="article" value={id} required disabled={isHidden} />
                <span className="entry">
                  <strong>{isHidden ? `${title} (hidden)` : title}</strong>
                  <small className="truncated">{excerpt}</small>
                </span>
              </label>
            ))}
            {page.total === 0 && <p className="muted">No article matches.</p>}
          </div>
        )}
      </Loaded>
    </FormDialog>
  );
}
