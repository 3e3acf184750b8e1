import { MessageCircle } from "lucide-react";
import { useState } from "react";
import { useBusiness } from "../../runtime/hooks";

/** The shop's logo, or a speech bubble when it has none that loads. */
export function ShopMark() {
  const { logo } = useBusiness();
  const [isBroken, setIsBroken] = useState(false);
  if (logo && !isBroken)
    return <img className="chat-mark" src={logo} alt="" onError={() => setIsBroken(true)} />;
  return (
    <span className="chat-mark">
      <MessageCircle />
    </span>
  );
}
