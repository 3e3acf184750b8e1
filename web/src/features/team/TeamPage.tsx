import { UserRoundPlus } from "lucide-react";
import { useState } from "react";
import type { Member } from "../../protocol/staff";
import { useMember } from "../../runtime/console/session";
import { useResource } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Invitations, type Invitation } from "./Invitations";
import { InviteDialog } from "./InviteDialog";
import { Members } from "./Members";

export function TeamPage() {
  const team = useResource<{ members: Member[]; invitations: Invitation[] }>("/team");
  const isAdmin = useMember().role === "admin";
  const [isInviting, setIsInviting] = useState(false);
  return (
    <Page
      title="Team"
      description="Agents answer shoppers. Admins also manage the team."
      actions={
        isAdmin && (
          <Button kind="primary" icon={UserRoundPlus} onClick={() => setIsInviting(true)}>
            Invite
          </Button>
        )
      }
    >
      <Loaded resource={team}>
        {({ members, invitations }) => (
          <>
            <Members members={members} />
            {invitations.length > 0 && <Invitations invitations={invitations} />}
          </>
        )}
      </Loaded>
      {isInviting && <InviteDialog onClose={() => setIsInviting(false)} />}
    </Page>
  );
}
