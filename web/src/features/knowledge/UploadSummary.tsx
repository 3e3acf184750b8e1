import type { Lines, UploadPreview } from "../../protocol/knowledge";
import { counted, formatCount } from "../../ui/console/figures";
import { FileRemarks, holdingsOf, NOUNS } from "./FileRemarks";
import { LineList } from "./LineList";
import { ProductTable } from "./ProductTable";

export function UploadSummary({ preview }: { preview: UploadPreview }) {
  const { file, added, replaced, removed, withheld, outranked, supersedes, products } = preview;
  const some = ({ total }: Lines) => counted(total, NOUNS[file.kind]);
  const shown = products.length + preview.articles.length;
  return (
    <div className="stack upload-summary">
      <div className="entry">
        <strong>{holdingsOf(file)}</strong>
        <small>
          Read as {file.format} · {formatCount(added)} new
          {supersedes.length > 0 && ` · Takes the place of the upload ${supersedes.join(" and ")}`}
        </small>
      </div>
      <LineList
        summary={`Replaces ${some(replaced)}`}
        lines={replaced}
        isOpen={replaced.total < 6}
      />
      <LineList summary={`Removes ${some(removed)}`} lines={removed} tone="warning" />
      <LineList
        summary={`Leaves out ${some(withheld)} that another file marks as draft`}
        lines={withheld}
        tone="warning"
      />
      <LineList
        summary={`Leaves ${some(outranked)} as edited here, until you choose`}
        lines={outranked}
        tone="warning"
      />
      <FileRemarks file={file} isOpen={file.problems.total < 6} />
      <h3>{shown < file.count ? `The first ${shown}, as understood` : "As understood"}</h3>
      {products.length > 0 && <ProductTable products={products} />}
      {preview.articles.map(({ id, title, excerpt, sections }) => (
        <div key={id} className="panel entry">
          <strong>{title}</strong>
          <small>{excerpt}</small>
          <LineList summary={counted(sections.total, "section")} lines={sections} isOpen />
        </div>
      ))}
    </div>
  );
}
