import { useBusiness, useChatClient, useStore } from "../../runtime/hooks";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";
import { useTask } from "../../ui/useTask";
import "./account.css";

const firstName = (name: string) => name.replace(/\s.*/, "");

/** Says who is signed in, and offers the sign-in of a bundled demo. */
export function AccountBar() {
  const client = useChatClient();
  const { demoCustomers, demoShop } = useBusiness();
  const { customer } = useStore(client.visitor);
  const { run, error } = useTask();
  if (!customer && demoCustomers.length === 0) return null;

  const status = customer
    ? phrases.account.signedInAs(customer.name ?? customer.email ?? customer.id)
    : phrases.account.demo;
  const choices = customer
    ? [{ label: phrases.account.signOut, act: () => client.signOut() }]
    : demoCustomers.map(({ id, name }) => ({
        label: phrases.account.signInAs(firstName(name)),
        act: async () => client.signIn(await client.api.demoIdentity(id)),
      }));

  return (
    <section className="account-bar" aria-label={phrases.account.label}>
      <p aria-live="polite">{status}</p>
      {choices.map(({ label, act }, index) => (
        <button key={index} type="button" className="text-button" onClick={() => run(act)}>
          {label}
        </button>
      ))}
      {demoShop && (
        <a className="text-button" href={demoShop}>
          {phrases.account.visitShop}
        </a>
      )}
      <ErrorNotice error={error} />
    </section>
  );
}
