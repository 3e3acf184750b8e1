import { useState } from "react";
import type { HostState } from "../../loader/bridge";
import { loadBusiness } from "../../runtime/business";
import { useStore } from "../../runtime/hooks";
import type { Store } from "../../runtime/store";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { ShopOriginContext } from "../../ui/ExternalLink";
import { Loader } from "../../ui/Loader";
import { Skeleton } from "../../ui/Skeleton";
import { CloseButton } from "./CloseButton";
import { hostOrigin } from "./hostLink";
import type { Session } from "./session";
import { usePanelKeys } from "./usePanelKeys";
import { WidgetChat } from "./WidgetChat";
import "./widget.css";

interface Props {
  host: Store<HostState>;
  session: Session;
}

export function WidgetApp({ host, session }: Props) {
  const { isOpen, openings } = useStore(host);
  const { chat, failure } = useStore(session);
  const [wasOpened, setWasOpened] = useState(false);
  if (isOpen && !wasOpened) setWasOpened(true);
  usePanelKeys(openings);
  // A frame that only listens for replies draws nothing.
  if (!wasOpened) return null;

  return (
    <ShopOriginContext value={hostOrigin}>
      <CloseButton />
      {chat ? (
        <Loader key={chat.person} load={loadBusiness}>
          {(business) => <WidgetChat client={chat.client} business={business} />}
        </Loader>
      ) : failure ? (
        <ErrorNotice error={failure.error} onRetry={session.retry} />
      ) : (
        <Skeleton />
      )}
    </ShopOriginContext>
  );
}
