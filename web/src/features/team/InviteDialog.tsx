import { useState } from "react";
import { api } from "../../runtime/console/api";
import { Field } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { ShownOnce } from "../../ui/console/ShownOnce";
import { RoleField } from "./roles";

const DELIVERIES = {
  sent: "We emailed them this link. You can also pass it on yourself.",
  failed: "The email could not be sent, so pass this link on yourself.",
  no_mail_server: "Pass this link on to them.",
};

interface Invited {
  link: string;
  delivery: keyof typeof DELIVERIES;
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const [invited, setInvited] = useState<Invited>();
  if (invited) return <InvitationLink invited={invited} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite a colleague"
      submit="Create invitation"
      onSubmit={(values) => api.post<Invited>("/team/invitations", values).then(setInvited)}
      onClose={onClose}
      staysOpen
    >
      <Field label="Email" name="email" type="email" autoComplete="off" required />
      <RoleField role="agent" />
    </FormDialog>
  );
}

function InvitationLink({ invited, onClose }: { invited: Invited; onClose: () => void }) {
  return (
    <ShownOnce
      title="Invitation ready"
      label="Invitation link"
      hint="It works once, within 7 days, and is shown only now."
      value={invited.link}
      copy="Copy link"
      onClose={onClose}
    >
      <p>{DELIVERIES[invited.delivery]}</p>
    </ShownOnce>
  );
}
