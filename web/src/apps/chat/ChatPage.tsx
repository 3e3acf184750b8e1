import { Braces } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { AccountBar } from "../../features/account/AccountBar";
import { ChatBody } from "../../features/chat/ChatBody";
import { ChatHeader } from "../../features/chat/ChatHeader";
import { usePalette } from "../../features/chat/usePalette";
import { EmailedLink } from "../../features/handoff/EmailedLink";
import { useSeen } from "../../features/handoff/useSeen";
import { Inspector } from "../../features/inspector/Inspector";
import { useBusiness } from "../../runtime/hooks";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";

export function ChatPage() {
  const { name, demoCustomers, palette } = useBusiness();
  usePalette(palette);
  useSeen();
  const canInspect =
    demoCustomers.length > 0 || new URLSearchParams(location.search).has("inspect");
  const [isInspecting, setIsInspecting] = useState(false);
  const toggleRef = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    document.title = phrases.pageTitle(name);
  }, [name]);

  function closeInspector() {
    setIsInspecting(false);
    toggleRef.current?.focus();
  }

  return (
    <div className="page">
      <div className="page-chat">
        <ChatHeader>
          {canInspect && (
            <IconButton
              ref={toggleRef}
              icon={Braces}
              label={phrases.inspector.title}
              aria-expanded={isInspecting}
              onClick={() => setIsInspecting(!isInspecting)}
            />
          )}
        </ChatHeader>
        <AccountBar />
        <ChatBody />
        <EmailedLink />
      </div>
      {isInspecting && <Inspector onClose={closeInspector} />}
    </div>
  );
}
