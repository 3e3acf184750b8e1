import { threadPath } from "../../protocol/inbox";
import type { Member } from "../../protocol/staff";
import { api } from "../../runtime/console/api";
import { useResource } from "../../runtime/console/useResource";
import { Select, TextArea } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { isSendKey } from "../composer/keys";

interface Props {
  threadId: string;
  onClose: () => void;
}

const ENDINGS = {
  resolve: {
    title: "Resolve this conversation",
    submit: "Resolve",
    effect: "The shopper is told that it is closed. If they write again, the assistant answers.",
  },
  "hand-back": {
    title: "Hand back to the assistant",
    submit: "Hand back",
    effect: "The assistant carries on. A language model also knows what you told the shopper.",
  },
};

export function EndingDialog({
  threadId,
  ending,
  onClose,
}: Props & { ending: keyof typeof ENDINGS }) {
  const { title, submit, effect } = ENDINGS[ending];
  return (
    <FormDialog
      title={title}
      submit={submit}
      onSubmit={(values) => api.post(`${threadPath(threadId)}/${ending}`, values)}
      onClose={onClose}
    >
      <p>{effect}</p>
      <TextArea
        label="Notes"
        name="notes"
        hint="Optional, and for staff only."
        rows={3}
        maxLength={10_000}
        onKeyDown={(event) => {
          if (!isSendKey(event.nativeEvent)) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
    </FormDialog>
  );
}

export function AssignDialog({ threadId, onClose }: Props) {
  const team = useResource<{ members: Member[] }>("/team");
  return (
    <FormDialog
      title="Assign this conversation"
      submit="Assign"
      onSubmit={(values) => api.post(`${threadPath(threadId)}/assign`, values)}
      onClose={onClose}
    >
      <Loaded resource={team}>
        {({ members }) => (
          <Select label="To" name="memberId" defaultValue="" required autoFocus>
            <option value="" disabled>
              Choose a member
            </option>
            {members.map(({ id, name, email }) => (
              <option key={id} value={id}>
                {name} ({email})
              </option>
            ))}
          </Select>
        )}
      </Loaded>
    </FormDialog>
  );
}
