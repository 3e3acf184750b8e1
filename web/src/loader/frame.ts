/** The chat's frame, and the page's end of the bridge to it. */

import type { Message, ToFrame, ToHost } from "./bridge";
import { create, panel } from "./launcher";
import { look, server } from "./settings";

const LOAD_LIMIT_MS = 30_000;
const GREETING_LIMIT_MS = 2000;

export let frame: HTMLIFrameElement | undefined;
export let isReady = false;
let deadline: number | undefined;

export function mount(onFailure: () => void): void {
  if (frame) return;
  const failAfter = (limit: number) => {
    clearTimeout(deadline);
    if (!isReady) deadline = window.setTimeout(onFailure, limit);
  };
  frame = create("iframe", panel, { src: `${server}/widget#${origin}`, title: look.label });
  // A frame that was refused fires `load` too, so only its greeting shows that it works.
  frame.onload = () => failAfter(GREETING_LIMIT_MS);
  failAfter(LOAD_LIMIT_MS);
}

export function unmount(): void {
  clearTimeout(deadline);
  frame?.remove();
  frame = undefined;
  isReady = false;
}

export function send(...message: Message<ToFrame>): void {
  if (isReady) frame?.contentWindow?.postMessage(message, server);
}

export function listen(handlers: ToHost): void {
  addEventListener("message", (event: MessageEvent<[keyof ToHost, never, never]>) => {
    if (event.origin !== server || event.source !== frame?.contentWindow) return;
    const [name, ...given] = event.data;
    clearTimeout(deadline);
    isReady = true;
    handlers[name](...given);
  });
}
