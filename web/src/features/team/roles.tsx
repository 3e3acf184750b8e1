import type { Role } from "../../protocol/staff";
import { Badge } from "../../ui/console/Badge";
import { Select } from "../../ui/console/Field";

export function RoleBadge({ role }: { role: Role }) {
  return role === "admin" ? <Badge tone="good">Admin</Badge> : <Badge>Agent</Badge>;
}

export function RoleField({ role, hint }: { role: Role; hint?: string }) {
  return (
    <Select label="Role" name="role" defaultValue={role} hint={hint}>
      <option value="agent">Agent</option>
      <option value="admin">Admin</option>
    </Select>
  );
}
