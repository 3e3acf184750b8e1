import { RotateCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../../runtime/console/api";
import { useMember } from "../../runtime/console/session";
import { Badge } from "../../ui/console/Badge";
import { formatCount } from "../../ui/console/figures";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { Section } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { Table, type Column } from "../../ui/console/Table";
import { formatMoment } from "../../ui/dates";
import { IconButton } from "../../ui/IconButton";
import { useTask } from "../../ui/useTask";
import { isBeingTried, useBacklog, type Letter } from "./backlog";

export function Undelivered() {
  const backlog = useBacklog();
  return (
    <Section
      title="Undelivered"
      description="Emails and webhooks that have failed. Each is tried again for about 18 hours."
    >
      <Loaded resource={backlog}>
        {({ undelivered }) =>
          undelivered.length > 0 ? (
            <Letters letters={undelivered} />
          ) : (
            <p className="panel muted">Nothing is undelivered.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Letters({ letters }: { letters: Letter[] }) {
  const isAdmin = useMember().role === "admin";
  const task = useTask();
  const [discarding, setDiscarding] = useState<Letter>();
  const retry = ({ id }: Letter) => task.run(() => api.post(`/outbox/${id}/retry`));
  const actions: Column<Letter> = {
    title: "Actions",
    kind: "actions",
    cell: (letter) => (
      <>
        <IconButton icon={RotateCw} label="Try again now" onClick={() => retry(letter)} />
        <IconButton icon={Trash2} label="Discard" onClick={() => setDiscarding(letter)} />
      </>
    ),
  };
  const columns: Column<Letter>[] = [
    { title: "Message", cell: (letter) => <Summary {...letter} /> },
    { title: "Tries", kind: "number", isMinor: true, cell: ({ tries }) => formatCount(tries) },
    ...(isAdmin ? [actions] : []),
  ];
  return (
    <>
      <Problem error={task.error} />
      <Table label="Undelivered" columns={columns} rows={letters} keyOf={({ id }) => id} />
      {discarding && (
        <FormDialog
          title="Discard this message?"
          submit="Discard"
          kind="danger"
          onSubmit={() => api.delete(`/outbox/${discarding.id}`)}
          onClose={() => setDiscarding(undefined)}
        >
          <p>“{discarding.subject}” will never be sent.</p>
        </FormDialog>
      )}
    </>
  );
}

function Summary(letter: Letter) {
  const { recipient, subject, createdAt, error } = letter;
  return (
    <>
      <strong>{recipient ? `Email to ${recipient}` : "Webhook"}</strong> · {subject}
      <p>{error}</p>
      <p className="muted">
        From {formatMoment(createdAt)} · <NextTry {...letter} />
      </p>
    </>
  );
}

function NextTry(letter: Letter) {
  if (!letter.nextTryAt) return <Badge tone="danger">Given up</Badge>;
  if (isBeingTried(letter)) return <Badge>Trying now</Badge>;
  return `next try ${formatMoment(letter.nextTryAt)}`;
}
