import type { Message, ToFrame, ToHost } from "../../loader/bridge";

/**
 * The loader names its origin after the "#". The browser has already held the page around this
 * frame to the listed origins, and a page that names another neither hears nor is heard.
 */
export const hostOrigin = location.hash.slice(1);

export function tellHost(...message: Message<ToHost>): void {
  parent.postMessage(message, hostOrigin);
}

export function listenToHost(handlers: ToFrame): void {
  window.addEventListener("message", (event: MessageEvent<unknown>) => {
    if (event.source !== parent || event.origin !== hostOrigin) return;
    // The shop's other scripts may post to every frame in the page.
    if (!Array.isArray(event.data)) return;
    const [name, ...given] = event.data as [keyof ToFrame, never, never, never];
    if (Object.hasOwn(handlers, name)) handlers[name](...given);
  });
}
