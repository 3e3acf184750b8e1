import type { ArticleDetail, ArticleText } from "../../protocol/knowledge";
import { Button } from "../../ui/console/Button";
import { Section } from "../../ui/console/Page";
import { formatMoment } from "../../ui/dates";
import { Markdown } from "../../ui/markdown/Markdown";

interface Props {
  article: ArticleDetail;
  onRestore: (text: ArticleText) => void;
}

export function EarlierVersions({ article, onRestore }: Props) {
  return (
    <Section title="Earlier versions">
      {article.earlier.map(({ editedAt, editedBy, ...text }) => (
        <details key={editedAt} className="line-list">
          <summary>
            {editedBy}, {formatMoment(editedAt)}
          </summary>
          <div className="panel earlier-version">
            <strong>{text.title}</strong>
            <Markdown text={text.content} />
            <Button onClick={() => onRestore(text)}>Put in the editor</Button>
          </div>
        </details>
      ))}
    </Section>
  );
}
