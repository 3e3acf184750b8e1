import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Member } from "../../protocol/staff";
import { api } from "../../runtime/console/api";
import { useMember } from "../../runtime/console/session";
import { Avatar } from "../../ui/console/Avatar";
import { FormDialog } from "../../ui/console/FormDialog";
import { Table, type Column } from "../../ui/console/Table";
import { IconButton } from "../../ui/IconButton";
import { RoleBadge, RoleField } from "./roles";

export function Members({ members }: { members: Member[] }) {
  const me = useMember();
  const [editing, setEditing] = useState<Member>();
  const [removing, setRemoving] = useState<Member>();

  const columns: Column<Member>[] = [
    { title: "Member", cell: (member) => <Who member={member} isMe={member.id === me.id} /> },
    { title: "Role", cell: ({ role }) => <RoleBadge role={role} /> },
  ];
  const actions: Column<Member> = {
    title: "Actions",
    kind: "actions",
    cell: (member) => (
      <>
        <IconButton
          icon={Pencil}
          label={`Change the role of ${member.name}`}
          onClick={() => setEditing(member)}
        />
        <IconButton
          icon={Trash2}
          label={`Remove ${member.name}`}
          onClick={() => setRemoving(member)}
        />
      </>
    ),
  };

  return (
    <>
      <Table
        label="Members"
        rows={members}
        keyOf={({ id }) => id}
        columns={me.role === "admin" ? [...columns, actions] : columns}
      />
      {editing && (
        <FormDialog
          title={`Change the role of ${editing.name}`}
          submit="Save"
          onSubmit={(values) => api.patch(`/team/members/${editing.id}`, values)}
          onClose={() => setEditing(undefined)}
        >
          <RoleField role={editing.role} hint="They will be asked to sign in again." />
        </FormDialog>
      )}
      {removing && (
        <FormDialog
          title={`Remove ${removing.name}?`}
          submit="Remove"
          kind="danger"
          onSubmit={() => api.delete(`/team/members/${removing.id}`)}
          onClose={() => setRemoving(undefined)}
        >
          <p>They are signed out at once. Their replies and notes stay in the conversations.</p>
        </FormDialog>
      )}
    </>
  );
}

function Who({ member, isMe }: { member: Member; isMe: boolean }) {
  return (
    <div className="person">
      <Avatar name={member.name} />
      <div>
        <strong>
          {member.name} {isMe && <small>(you)</small>}
        </strong>
        <small>{member.email}</small>
      </div>
    </div>
  );
}
