import { Field } from "../../ui/console/Field";
import { Form } from "../../ui/console/Form";
import { Doorway } from "./Doorway";
import { enter } from "./entering";

const help = (
  <details className="doorway-help">
    <summary>Can’t sign in?</summary>
    <p>
      For a forgotten password, ask whoever runs the server for a link from{" "}
      <code>deskhand reset-password</code>.
    </p>
    <p>On a new server, open the one-time link that it printed when it started.</p>
  </details>
);

export function SignIn({ business }: { business: string }) {
  return (
    <Doorway title="Sign in" lead={`The support console of ${business}`} footnote={help}>
      <Form submit="Sign in" onSubmit={(values) => enter("sign-in", values)}>
        <Field label="Email" name="email" type="email" autoComplete="username" required autoFocus />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
    </Doorway>
  );
}
