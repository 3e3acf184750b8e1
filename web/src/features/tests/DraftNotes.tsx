import type { Draft } from "../../protocol/tests";
import type { Words } from "./words";

const KINDS: Words = {
  NAME: "names",
  EMAIL: "emails",
  PHONE: "phone numbers",
  ADDRESS: "addresses",
  STREET: "addresses",
  TRACKING: "tracking numbers",
  LINK: "tracking links",
  CARD: "card numbers",
  IBAN: "bank accounts",
};
const ENDINGS = {
  staff: "It ends where a person took over, or decided a request.",
  code: "It ends before the emailed code, since a test gets no email.",
  form: "It ends at the form, since what the shopper filled in is not kept.",
  length: "It has only the start of this long conversation.",
};

export function DraftNotes({ draft }: { draft: Draft }) {
  const kinds = new Set(draft.replaced.map((kind) => KINDS[kind] ?? "document numbers"));
  const { signedIn, orders } = draft.case;
  return (
    <section className="test-notes" aria-label="Before you save">
      <h2>Before you save</h2>
      <ul>
        <li>
          {kinds.size > 0
            ? `Replaced with made-up ones: ${new Intl.ListFormat("en-GB").format(kinds)}.`
            : "No personal data was recognised in the messages."}
        </li>
        <li>
          <strong>Check by eye</strong> for what can be missed: other people's names, an address
          mentioned in passing, a birthday, anything about health or money.
        </li>
        {draft.withholdsReplies && (
          <li>
            <strong>Replies are left out</strong> from where your own tools or agents took part,
            since they may show a real account.
            {signedIn && " If those need a customer, an admin can give a test account's number."}
          </li>
        )}
        {orders.length > 0 && (
          <li>
            Orders are copied as they stand today, with their numbers and without their buyer. The
            test always runs as if on the day of the conversation.
          </li>
        )}
        {draft.ending && <li>{ENDINGS[draft.ending]}</li>}
        <li>
          It expects what the assistant did. If that was wrong, write what it should do. Then run it
          once: a made-up word can change an answer.
        </li>
      </ul>
    </section>
  );
}
