import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useResource } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { KeyList, type ApiKey } from "./KeyList";
import "./keys.css";
import { NewKeyDialog } from "./NewKeyDialog";

export function KeysPage() {
  const keys = useResource<ApiKey[]>("/keys");
  const [isMaking, setIsMaking] = useState(false);
  return (
    <Page
      title="API keys"
      description="A key lets another agent or program use this one, over MCP or A2A."
      actions={
        <Button kind="primary" icon={Plus} onClick={() => setIsMaking(true)}>
          New key
        </Button>
      }
    >
      <Loaded resource={keys}>
        {(all) =>
          all.length > 0 ? (
            <KeyList keys={all} />
          ) : (
            <EmptyState icon={KeyRound} title="No keys yet">
              Give each program its own, so that you can revoke one and leave the others working.
            </EmptyState>
          )
        }
      </Loaded>
      {isMaking && <NewKeyDialog onClose={() => setIsMaking(false)} />}
    </Page>
  );
}
