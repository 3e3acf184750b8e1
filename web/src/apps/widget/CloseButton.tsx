import { X } from "lucide-react";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";
import { tellHost } from "./hostLink";

/** Outside the header, so that a panel that is loading or has failed can be closed too. */
export function CloseButton() {
  return (
    <IconButton
      className="widget-close"
      icon={X}
      label={phrases.close}
      onClick={() => tellHost("close")}
    />
  );
}
