import type { ArticleSummary } from "../../protocol/knowledge";
import { Badge } from "../../ui/console/Badge";

export function originOf({ file, isUploaded, isWritten }: ArticleSummary): string {
  if (!file) return "Written here";
  const source = isUploaded ? `Upload: ${file}` : file;
  return isWritten ? `${source}, edited here` : source;
}

export function ArticleBadges({ article: { conflict, isHidden } }: { article: ArticleSummary }) {
  return (
    <>
      {conflict && (
        <Badge tone="warning">{conflict === "file_gone" ? "File gone" : "File changed"}</Badge>
      )}
      {isHidden && <Badge>Hidden</Badge>}
    </>
  );
}
