/** The page's own storage, since a frame has none where third-party cookies are blocked. */

import type { Stored } from "./bridge";

type Values = Record<string, string>;

const PREFIX = "deskhand.widget.";

let shared: Values = {};
let ofTab: Values = {};
try {
  // A web view without storage has null here, which `valueOf` turns into an error too.
  shared = localStorage.valueOf() as Values;
  ofTab = sessionStorage;
} catch {
  // The browser refuses storage, so plain objects stand in for it.
}

/** Nothing, unless the key is one of the widget's. */
export const ownKey = (key: string | null) => key?.split(PREFIX)[1];

export function readStored(): Stored {
  const stored: Values = {};
  for (const [fullKey, value] of Object.entries(shared)) {
    const key = ownKey(fullKey);
    if (key) stored[key] = value;
  }
  return stored;
}

export function store(key: string, value: string | null, values = shared): void {
  try {
    if (value) values[PREFIX + key] = value;
    // eslint-disable-next-line @typescript-eslint/no-dynamic-delete -- Works on the stand-in too.
    else delete values[PREFIX + key];
  } catch {
    // Storage is full, so the chat lasts as long as the page.
  }
}

export const wasOpen = () => ofTab[`${PREFIX}open`];
export const rememberOpen = (isOpen: boolean) => store("open", isOpen ? "1" : null, ofTab);
