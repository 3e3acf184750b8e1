import type { ArticleDetail } from "../../protocol/knowledge";
import { withQuery } from "../../runtime/console/api";

export const KNOWLEDGE = "/console/knowledge";

export const articleUrl = (id: string) => withQuery(`${KNOWLEDGE}/article`, { id });

/** For a change, which the server refuses unless this version is still the latest. */
export function versionPath({ id, version }: ArticleDetail, action = ""): string {
  return withQuery(`/knowledge/article${action}`, { id, version });
}
