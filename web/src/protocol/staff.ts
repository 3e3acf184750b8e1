export type Role = "admin" | "agent";

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
}
