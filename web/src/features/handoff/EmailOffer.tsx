import { Mail } from "lucide-react";
import { useState } from "react";
import { useChatClient, useStore, useThread } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";
import { OneField } from "./OneField";

export function EmailOffer({ onDone }: { onDone: () => void }) {
  const { api, visitor } = useChatClient();
  const { id: threadId } = useThread();
  const { customer } = useStore(visitor);
  const [step, setStep] = useState<"offer" | "address" | "code">("offer");
  const [email, setEmail] = useState("");
  const { handoff } = phrases;

  async function leave(address: string) {
    setEmail(address);
    const { confirmed } = await api.leaveEmail(threadId, address);
    if (confirmed) onDone();
    else setStep("code");
  }

  async function confirm(code: string) {
    await api.confirmEmail(threadId, code.replace(/\D/g, ""));
    onDone();
  }

  const goTo = (next: typeof step, label: string) => (
    <button type="button" className="text-button" onClick={() => setStep(next)}>
      {next === "address" && step === "offer" && <Mail />}
      {label}
    </button>
  );

  switch (step) {
    case "offer":
      return goTo("address", handoff.emailMe);
    case "address":
      return (
        <OneField
          key={step}
          label={handoff.address}
          action={handoff.next}
          input={{
            type: "email",
            autoComplete: "email",
            defaultValue: email || (customer?.email ?? ""),
          }}
          onSubmit={leave}
        >
          {/* A phone may reload the page while its owner fetches the code. */}
          {goTo("code", handoff.haveCode)}
        </OneField>
      );
    case "code":
      return (
        <OneField
          key={step}
          label={email ? handoff.codeSentTo(email) : handoff.code}
          action={handoff.confirm}
          input={{
            inputMode: "numeric",
            autoComplete: "one-time-code",
            pattern: "\\s*(\\d\\s*){6}",
          }}
          onSubmit={confirm}
        >
          {goTo("address", handoff.newCode)}
        </OneField>
      );
  }
}
