import { FileUp, FolderOpen, Hourglass, Trash2, Unplug } from "lucide-react";
import { useState } from "react";
import type { FileList, FileView } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { useMember } from "../../runtime/console/session";
import { useListing } from "../../runtime/console/useListing";
import { useRepeated } from "../../runtime/console/useRepeated";
import { EmptyState } from "../../ui/console/EmptyState";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { Pager } from "../../ui/console/Pager";
import { Table, type Column } from "../../ui/console/Table";
import { formatMoment } from "../../ui/dates";
import { IconButton } from "../../ui/IconButton";
import { Notice } from "../../ui/Notice";
import { FileRemarks, holdingsOf, NOUNS } from "./FileRemarks";
import { UploadDialog } from "./UploadDialog";

const COLUMNS: Column<FileView>[] = [
  {
    title: "File",
    cell: (file) => (
      <div className="entry">
        <strong>{file.name}</strong>
        <small>
          {file.format} · {holdingsOf(file)}
        </small>
        {file.isFetched && <small>{lastFetchOf(file)}</small>}
        <FileRemarks file={file} />
      </div>
    ),
  },
  {
    title: "Comes from",
    isMinor: true,
    cell: ({ uploadedBy, isFetched, modified }) => (
      <span className="aside">
        {isFetched ? "The web" : uploadedBy ? `Uploaded by ${uploadedBy}` : "The shop’s folder"}
        <br />
        {!isFetched && modified && formatMoment(modified)}
      </span>
    ),
  },
];

const isAwaited = ({ isFetched, modified }: FileView) => isFetched && !modified;

const isTroubledShop = ({ isFetched, kind, problems }: FileView) =>
  isFetched && kind === "catalog" && problems.total > 0;

function lastFetchOf({ modified }: FileView): string {
  return modified ? `Last fetch ${formatMoment(modified)}` : "Fetching for the first time…";
}

export function Files() {
  const { resource, paging } = useListing<FileList>("/knowledge/files");
  const { data } = resource;
  useRepeated(resource.reload, !!data && (data.isIndexing || data.page.items.some(isAwaited)));
  return (
    <Loaded resource={resource}>
      {({ page, isIndexing }) => (
        <>
          {isIndexing && (
            <Notice icon={Hourglass}>
              Search is still catching up with a change. Prices and stock are already in force.
            </Notice>
          )}
          {page.items.filter(isTroubledShop).map(({ name, problems }) => (
            <Notice key={name} icon={Unplug} tone="warning">
              {name}: {problems.first[0]} Answers come from what was read before.
            </Notice>
          ))}
          {page.total > 0 ? (
            <FileTable files={page.items} />
          ) : (
            <EmptyState icon={FolderOpen} title="No files yet">
              Catalogues and articles show here, from the shop’s folder or uploaded by an admin.
            </EmptyState>
          )}
          <Pager of={page} {...paging} />
        </>
      )}
    </Loaded>
  );
}

function FileTable({ files }: { files: FileView[] }) {
  const isAdmin = useMember().role === "admin";
  const [replacing, setReplacing] = useState<FileView>();
  const [removing, setRemoving] = useState<FileView>();
  const actions: Column<FileView> = {
    title: "Actions",
    kind: "actions",
    cell: (file) =>
      file.uploadId && (
        <>
          <IconButton
            icon={FileUp}
            label={`Replace ${file.name}`}
            onClick={() => setReplacing(file)}
          />
          <IconButton
            icon={Trash2}
            label={`Remove ${file.name}`}
            onClick={() => setRemoving(file)}
          />
        </>
      ),
  };
  return (
    <>
      <Table
        label="Files"
        columns={isAdmin ? [...COLUMNS, actions] : COLUMNS}
        rows={files}
        keyOf={({ uploadId, kind, name }) => uploadId ?? `${kind}/${name}`}
      />
      {replacing && (
        <UploadDialog
          kind={replacing.kind}
          replacing={replacing}
          onClose={() => setReplacing(undefined)}
        />
      )}
      {removing && (
        <FormDialog
          title={`Remove ${removing.name}?`}
          submit="Remove"
          kind="danger"
          onSubmit={() => api.delete(`/knowledge/uploads/${removing.uploadId ?? ""}`)}
          onClose={() => setRemoving(undefined)}
        >
          <p>
            Its {NOUNS[removing.kind]}s go at once. Where it replaced one from another file, that
            version comes back.
          </p>
        </FormDialog>
      )}
    </>
  );
}
