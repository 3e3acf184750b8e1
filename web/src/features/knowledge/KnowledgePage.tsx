import { PenLine, Upload } from "lucide-react";
import { useState } from "react";
import { useLocation } from "../../runtime/console/location";
import { useMember } from "../../runtime/console/session";
import { Button } from "../../ui/console/Button";
import { Page } from "../../ui/console/Page";
import { Tabs } from "../../ui/console/Tabs";
import { ArticlePage } from "./ArticlePage";
import { Articles } from "./Articles";
import { Files } from "./Files";
import { NewArticlePage } from "./NewArticlePage";
import { Products } from "./Products";
import { TryQuestion } from "./TryQuestion";
import { UploadDialog } from "./UploadDialog";
import { KNOWLEDGE } from "./urls";
import "./knowledge.css";

const LISTS = [
  { path: "articles", title: "Articles", List: Articles },
  { path: "products", title: "Products", List: Products },
  { path: "files", title: "Files", List: Files },
] as const;

export function KnowledgePage() {
  const { segments, query } = useLocation();
  const id = query.get("id") ?? "";
  if (segments[1] === "new") return <NewArticlePage />;
  if (segments[1] === "article") return <ArticlePage key={id} id={id} />;
  return <Lists current={LISTS.find(({ path }) => path === segments[1]) ?? LISTS[0]} />;
}

function Lists({ current }: { current: (typeof LISTS)[number] }) {
  const isAdmin = useMember().role === "admin";
  const [isUploading, setIsUploading] = useState(false);
  const tabs = LISTS.map(({ path, title }) => ({
    title,
    href: `${KNOWLEDGE}/${path}`,
    isCurrent: path === current.path,
  }));
  const actions = (
    <>
      {isAdmin && (
        <Button icon={Upload} onClick={() => setIsUploading(true)}>
          Upload
        </Button>
      )}
      <a className="button" data-kind="primary" href={`${KNOWLEDGE}/new`}>
        <PenLine /> New article
      </a>
    </>
  );
  return (
    <Page title="Knowledge" description="What the assistant answers from." actions={actions}>
      <TryQuestion />
      <div className="stack">
        <Tabs label="Knowledge" tabs={tabs} />
        <current.List />
      </div>
      {isUploading && (
        <UploadDialog
          kind={current.path === "products" ? "catalog" : "articles"}
          onClose={() => setIsUploading(false)}
        />
      )}
    </Page>
  );
}
