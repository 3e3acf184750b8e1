import { useState } from "react";
import { useLocation } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { Field } from "../../ui/console/Field";
import { counted } from "../../ui/console/figures";
import { Form } from "../../ui/console/Form";
import { Loaded } from "../../ui/console/Loaded";
import { Page, Section } from "../../ui/console/Page";
import type { Whom } from "./findings";
import { Holdings } from "./Holdings";
import "./people.css";

interface Periods {
  retentionDays: number | null;
  unattendedDays: number;
}

export function PeoplePage() {
  const threadId = useLocation().query.get("conversation");
  // Not in the address, which would leave it in the browser's history.
  const [search, setSearch] = useState<{ whom: Whom; number: number }>();
  const whom = search?.whom ?? (threadId ? { threadId } : undefined);

  function find({ email, customerId }: Record<string, string>) {
    const given = {
      email: email?.trim() || undefined,
      customerId: customerId?.trim() || undefined,
    };
    if (given.email ?? given.customerId)
      setSearch({ whom: given, number: (search?.number ?? 0) + 1 });
    return Promise.resolve();
  }

  return (
    <Page
      title="People's data"
      description="Find all that is kept of one person, to send it to them or to erase it."
    >
      <div className="panel people-search">
        <Form submit="Find" onSubmit={find}>
          <Field label="Email" name="email" inputMode="email" autoComplete="off" />
          <Field label="Customer id" name="customerId" autoComplete="off" />
        </Form>
      </div>
      {whom && <Holdings key={search?.number ?? threadId} whom={whom} />}
      <Retention />
    </Page>
  );
}

function Retention() {
  return (
    <Section title="Retention" description="Set under [privacy] in deskhand.toml.">
      <Loaded resource={useResource<Periods>("/people/periods")}>
        {({ retentionDays, unattendedDays }) => (
          <p>
            {retentionDays
              ? `A conversation is deleted ${counted(retentionDays, "day")} after its last message, unless it is still open with staff.`
              : "Conversations are kept until they are erased."}{" "}
            A chat with staff goes back to the assistant after {counted(unattendedDays, "day")}{" "}
            without a message.
          </p>
        )}
      </Loaded>
    </Section>
  );
}
