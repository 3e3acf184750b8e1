import { Pencil, Plus, TextQuote, Trash2 } from "lucide-react";
import { useState } from "react";
import type { SavedReply } from "../../protocol/inbox";
import { api } from "../../runtime/console/api";
import { useResource } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { Field, TextArea } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Table, type Column } from "../../ui/console/Table";
import { IconButton } from "../../ui/IconButton";

const PATH = "/saved-replies";

export function SavedRepliesPage() {
  const replies = useResource<SavedReply[]>(PATH);
  const [editing, setEditing] = useState<Partial<SavedReply>>();
  const [deleting, setDeleting] = useState<SavedReply>();

  const columns: Column<SavedReply>[] = [
    { title: "Reply", cell: (reply) => <Summary reply={reply} /> },
    {
      title: "Actions",
      kind: "actions",
      cell: (reply) => (
        <>
          <IconButton
            icon={Pencil}
            label={`Edit ${reply.title}`}
            onClick={() => setEditing(reply)}
          />
          <IconButton
            icon={Trash2}
            label={`Delete ${reply.title}`}
            onClick={() => setDeleting(reply)}
          />
        </>
      ),
    },
  ];

  return (
    <Page
      title="Saved replies"
      description={
        <>
          Shared by the team. Type <kbd>/</kbd> in a reply to insert one.
        </>
      }
      actions={
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          New reply
        </Button>
      }
    >
      <Loaded resource={replies}>
        {(rows) =>
          rows.length > 0 ? (
            <Table label="Saved replies" rows={rows} keyOf={({ id }) => id} columns={columns} />
          ) : (
            <EmptyState icon={TextQuote} title="No saved replies yet">
              Save what you find yourself typing again and again.
            </EmptyState>
          )
        }
      </Loaded>
      {editing && <Editor reply={editing} onClose={() => setEditing(undefined)} />}
      {deleting && (
        <FormDialog
          title={`Delete “${deleting.title}”?`}
          submit="Delete"
          kind="danger"
          onSubmit={() => api.delete(`${PATH}/${deleting.id}`)}
          onClose={() => setDeleting(undefined)}
        >
          <p>It is deleted for the whole team.</p>
        </FormDialog>
      )}
    </Page>
  );
}

function Summary({ reply: { title, text } }: { reply: SavedReply }) {
  return (
    <div className="person">
      <div>
        <strong>{title}</strong>
        <small className="truncated">{text}</small>
      </div>
    </div>
  );
}

function Editor({
  reply: { id, title, text },
  onClose,
}: {
  reply: Partial<SavedReply>;
  onClose: () => void;
}) {
  return (
    <FormDialog
      title={id ? "Edit the saved reply" : "New saved reply"}
      submit="Save"
      onSubmit={(values) => (id ? api.put(`${PATH}/${id}`, values) : api.post(PATH, values))}
      onClose={onClose}
    >
      <Field
        label="Title"
        name="title"
        defaultValue={title}
        maxLength={80}
        autoComplete="off"
        required
      />
      <TextArea label="Text" name="text" defaultValue={text} rows={6} maxLength={10_000} required />
    </FormDialog>
  );
}
