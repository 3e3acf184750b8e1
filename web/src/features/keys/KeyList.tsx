import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../../runtime/console/api";
import { Badge } from "../../ui/console/Badge";
import { FormDialog } from "../../ui/console/FormDialog";
import { Table, type Column } from "../../ui/console/Table";
import { formatMoment } from "../../ui/dates";
import { IconButton } from "../../ui/IconButton";
import { SCOPES, type Scope } from "./scopes";

export interface ApiKey {
  id: string;
  name: string;
  scopes: Scope[];
  hint: string;
  createdAt: string;
  lastUsedAt: string | null;
}

export function KeyList({ keys }: { keys: ApiKey[] }) {
  const [revoking, setRevoking] = useState<ApiKey>();
  const columns: Column<ApiKey>[] = [
    { title: "Key", cell: (key) => <Summary {...key} /> },
    { title: "Created", isMinor: true, cell: ({ createdAt }) => formatMoment(createdAt) },
    {
      title: "Last used",
      cell: ({ lastUsedAt }) =>
        lastUsedAt ? formatMoment(lastUsedAt) : <span className="muted">Never</span>,
    },
    {
      title: "Actions",
      kind: "actions",
      cell: (key) => (
        <IconButton icon={Trash2} label={`Revoke ${key.name}`} onClick={() => setRevoking(key)} />
      ),
    },
  ];
  return (
    <>
      <Table label="API keys" rows={keys} keyOf={({ id }) => id} columns={columns} />
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.name}?`}
          submit="Revoke"
          kind="danger"
          onSubmit={() => api.delete(`/keys/${revoking.id}`)}
          onClose={() => setRevoking(undefined)}
        >
          <p>Whatever uses this key is refused from its next request. This cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}

function Summary({ name, hint, scopes }: ApiKey) {
  return (
    <div className="key-summary">
      <div className="row">
        <strong>{name}</strong> <code className="muted">{hint}</code>
      </div>
      <div className="row">
        {scopes.map((scope) => (
          <Badge key={scope}>{SCOPES[scope].title}</Badge>
        ))}
      </div>
    </div>
  );
}
