import { hasStatus } from "../../protocol/errors";
import { HOME, navigate } from "../../runtime/console/location";
import { useLoaded } from "../../runtime/console/useResource";
import { Field } from "../../ui/console/Field";
import { Form } from "../../ui/console/Form";
import { Loaded } from "../../ui/console/Loaded";
import { Doorway } from "./Doorway";
import { describeLink, enter, type LinkOffer } from "./entering";
import { NewPassword } from "./NewPassword";

interface Props {
  token: string;
  business: string;
}

/** Where a one-time link leads. */
export function Join({ token, business }: Props) {
  const link = useLoaded(token, () => describeLink(token));
  if (hasStatus(link.error, 404, 422)) return <DeadLink />;
  return (
    <Loaded resource={link}>
      {(offer) => <JoinForm token={token} business={business} offer={offer} />}
    </Loaded>
  );
}

function JoinForm({ token, business, offer }: Props & { offer: LinkOffer }) {
  const { title, lead, submit } = wording(offer, business);

  async function join(values: object) {
    await enter("join", { ...values, token });
    navigate(HOME, { replace: true });
  }

  return (
    <Doorway title={title} lead={lead}>
      <Form submit={submit} onSubmit={join}>
        {offer.purpose !== "reset" && (
          <Field
            label="Your name"
            name="name"
            hint="Shoppers see it on your replies."
            autoComplete="name"
            maxLength={80}
            required
            autoFocus
          />
        )}
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={offer.email ?? ""}
          readOnly={offer.email !== null}
          required
        />
        <NewPassword label="Password" name="password" />
      </Form>
    </Doorway>
  );
}

function wording({ purpose, role }: LinkOffer, business: string) {
  return {
    first_admin: {
      title: "Set up the console",
      lead: `You will be the first admin of ${business}.`,
      submit: "Create account",
    },
    invitation: {
      title: "Join the team",
      lead: `You are invited to ${business} as an ${role}.`,
      submit: "Create account",
    },
    reset: {
      title: "Choose a new password",
      lead: `For your account at ${business}`,
      submit: "Save and sign in",
    },
  }[purpose];
}

function DeadLink() {
  return (
    <Doorway title="This link no longer works" lead="It has expired, or been used or replaced.">
      <div className="stack">
        <p>Ask an admin for a new one. If you have already chosen a password, sign in with it.</p>
        <a className="button" href={`${HOME}/`}>
          Go to sign-in
        </a>
      </div>
    </Doorway>
  );
}
