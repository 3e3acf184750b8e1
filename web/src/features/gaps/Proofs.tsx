import { CircleCheck, TriangleAlert } from "lucide-react";
import { useCallback } from "react";
import type { GapDetail, Proof } from "../../protocol/gaps";
import { consoleRequest } from "../../runtime/console/api";
import { jsonOf } from "../../runtime/http";
import { Section } from "../../ui/console/Page";
import { Loader } from "../../ui/Loader";
import { Notice } from "../../ui/Notice";
import { RedactedText } from "../../ui/RedactedText";
import { RehearsalView } from "../knowledge/RehearsalView";
import { articleUrl } from "../knowledge/urls";

/** Not a resource that reloads by itself, since each question may be a call to a model. */
export function Proofs({ gap: { id, articleId } }: { gap: GapDetail }) {
  const load = useCallback(
    () => jsonOf<Proof[]>(consoleRequest(`/gaps/${id}/rehearsals`, { method: "POST" })),
    [id],
  );
  return (
    <Section
      title="What shoppers get now"
      description="The most frequent questions, asked again just now."
      actions={
        articleId && (
          <a className="button" href={articleUrl(articleId)}>
            Edit the article
          </a>
        )
      }
    >
      <Loader load={load}>
        {(proofs) => (
          <>
            <Verdict proofs={proofs} />
            <ul className="panel exchanges">
              {proofs.map(({ question, rehearsal }) => (
                <li key={question}>
                  <strong>
                    <RedactedText text={question} />
                  </strong>
                  <RehearsalView rehearsal={rehearsal} />
                </li>
              ))}
            </ul>
          </>
        )}
      </Loader>
    </Section>
  );
}

function Verdict({ proofs }: { proofs: Proof[] }) {
  const cited = proofs.filter(({ citesArticle }) => citesArticle).length;
  const isWhole = cited === proofs.length;
  return (
    <Notice
      icon={isWhole ? CircleCheck : TriangleAlert}
      tone={isWhole ? "neutral" : "warning"}
      role="alert"
    >
      {cited} of {proofs.length} answered from the article.
    </Notice>
  );
}
