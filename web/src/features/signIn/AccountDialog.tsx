import { Check, LogOut } from "lucide-react";
import { useState } from "react";
import { api } from "../../runtime/console/api";
import { useMember } from "../../runtime/console/session";
import { Avatar } from "../../ui/console/Avatar";
import { Button } from "../../ui/console/Button";
import { Field } from "../../ui/console/Field";
import { Form } from "../../ui/console/Form";
import { Problem } from "../../ui/console/Problem";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { useTask } from "../../ui/useTask";
import { signOut } from "./entering";
import { NewPassword } from "./NewPassword";

export function AccountDialog({ onClose }: { onClose: () => void }) {
  const { name, email } = useMember();
  const leaving = useTask();
  return (
    <Dialog title="Your account" onClose={onClose}>
      <div className="stack">
        <div className="own-account">
          <div className="person">
            <Avatar name={name} />
            <div>
              <strong className="truncated">{name}</strong>
              <small className="truncated">{email}</small>
            </div>
          </div>
          <Button icon={LogOut} onClick={() => leaving.run(signOut)}>
            Sign out
          </Button>
        </div>
        <Problem error={leaving.error} />
        <PasswordChange />
      </div>
    </Dialog>
  );
}

function PasswordChange() {
  const [isChanged, setIsChanged] = useState(false);
  if (isChanged) {
    return (
      <Notice icon={Check} role="alert">
        Your password is changed, and your other browsers are signed out.
      </Notice>
    );
  }
  return (
    <Form
      submit="Change password"
      onSubmit={(values) => api.post("/me/password", values).then(() => setIsChanged(true))}
    >
      <Field
        label="Current password"
        name="current"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPassword label="New password" name="new" />
    </Form>
  );
}
