import { UserRound } from "lucide-react";
import { useState } from "react";
import { signIn, signOut, useCustomer } from "../account";
import { useShop } from "../records";

export function Account() {
  const [offered] = useShop().customers;
  const customer = useCustomer();
  const [hasFailed, setHasFailed] = useState(false);
  if (!offered) return null;

  const toggle = () => {
    setHasFailed(false);
    if (customer) signOut();
    else signIn(offered).catch(() => setHasFailed(true));
  };

  return (
    <div className="account">
      <span aria-live="polite">{customer && `Hi, ${customer.name}`}</span>
      <button type="button" onClick={toggle}>
        <UserRound />
        {customer ? "Sign out" : `Sign in as ${offered.name}`}
      </button>
      {hasFailed && <p role="alert">Signing in failed. Please try again.</p>}
    </div>
  );
}
