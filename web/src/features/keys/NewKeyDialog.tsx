import { useState } from "react";
import { api } from "../../runtime/console/api";
import { Field } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { ShownOnce } from "../../ui/console/ShownOnce";
import type { ApiKey } from "./KeyList";
import { SCOPES } from "./scopes";

interface Made {
  key: ApiKey;
  secret: string;
}

export function NewKeyDialog({ onClose }: { onClose: () => void }) {
  const [made, setMade] = useState<Made>();
  if (made) return <Secret made={made} onClose={onClose} />;
  return (
    <FormDialog
      title="New API key"
      submit="Create key"
      onSubmit={({ name, ...ticked }) =>
        api.post<Made>("/keys", { name, scopes: Object.keys(ticked) }).then(setMade)
      }
      onClose={onClose}
      staysOpen
    >
      <Field
        label="Name"
        name="name"
        hint="Who or what will use it."
        autoComplete="off"
        maxLength={80}
        required
      />
      <fieldset className="key-scopes">
        <legend>What it may do</legend>
        {Object.entries(SCOPES).map(([scope, { title, description }]) => (
          <label key={scope}>
            <input type="checkbox" name={scope} defaultChecked={scope === "mcp:catalog"} />
            <span>
              {title} <code className="muted">{scope}</code>
            </span>
            <small className="muted">{description}</small>
          </label>
        ))}
      </fieldset>
    </FormDialog>
  );
}

function Secret({ made: { key, secret }, onClose }: { made: Made; onClose: () => void }) {
  const paths = new Set(key.scopes.map((scope) => (scope === "a2a" ? "/a2a" : "/mcp")));
  return (
    <ShownOnce
      title="Key ready"
      label="API key"
      hint="It is shown only now. Keep it as you would a password."
      value={secret}
      copy="Copy key"
      onClose={onClose}
    >
      <p>
        Send it as a Bearer token to {[...paths].map((path) => location.origin + path).join(" or ")}
        .
      </p>
    </ShownOnce>
  );
}
