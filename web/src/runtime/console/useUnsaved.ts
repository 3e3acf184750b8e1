import { useState } from "react";
import { useMember } from "./session";

/** What has been typed and not saved. In this tab, it outlasts a reload, a link or a sign-in. */
export function useUnsaved<Value>(name: string) {
  const key = `deskhand.console.unsaved.${useMember().id}.${name}`;
  const [value, setValue] = useState(() => recall(key) as Value | undefined);

  function keep(next: Value | undefined) {
    setValue(next);
    try {
      if (next) sessionStorage.setItem(key, JSON.stringify(next));
      else sessionStorage.removeItem(key);
    } catch {
      // Storage that is full or turned off leaves the text on screen.
    }
  }
  return [value, keep] as const;
}

function recall(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}
