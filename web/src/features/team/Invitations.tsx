import type { Role } from "../../protocol/staff";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Section } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { Table } from "../../ui/console/Table";
import { formatMoment } from "../../ui/dates";
import { useTask } from "../../ui/useTask";
import { RoleBadge } from "./roles";

export interface Invitation {
  id: string;
  email: string;
  role: Role;
  expiresAt: string;
}

export function Invitations({ invitations }: { invitations: Invitation[] }) {
  const task = useTask();
  const withdraw = (id: string) => task.run(() => api.delete(`/team/invitations/${id}`));
  return (
    <Section title="Invitations" description="For a new link, invite the same address again.">
      <Problem error={task.error} />
      <Table
        label="Invitations"
        rows={invitations}
        keyOf={({ id }) => id}
        columns={[
          { title: "Email", cell: ({ email }) => email },
          { title: "Role", cell: ({ role }) => <RoleBadge role={role} /> },
          { title: "Expires", isMinor: true, cell: ({ expiresAt }) => formatMoment(expiresAt) },
          {
            title: "Actions",
            kind: "actions",
            cell: ({ id }) => (
              <Button kind="quiet" onClick={() => withdraw(id)}>
                Withdraw
              </Button>
            ),
          },
        ]}
      />
    </Section>
  );
}
