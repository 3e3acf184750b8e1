import { ownerOf, personIn } from "../../protocol/handoff";
import { useThreadState } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";

/** The page's words for whoever the shopper is writing to. */
export function useCompany() {
  const { conversation } = useThreadState();
  const { assistant, disclaimer, composer, handoff } = phrases;
  const name = personIn(conversation);
  if (name) {
    const placeholder = handoff.writeTo(name);
    return { label: handoff.with(name), disclaimer: handoff.disclaimer(name), placeholder };
  }
  if (ownerOf(conversation) === "waiting") {
    const placeholder = handoff.addMore;
    return { label: handoff.waiting, disclaimer: handoff.meanwhile, placeholder };
  }
  return { label: assistant, disclaimer, placeholder: composer.placeholder };
}
