import { useSyncExternalStore } from "react";

export const HOME = "/console";

export function navigate(to: string, { replace = false } = {}): void {
  const isHere = new URL(to, location.href).href === location.href;
  history[replace || isHere ? "replaceState" : "pushState"](null, "", to);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

/** Makes every plain link within the console change the page without loading it again. */
export function followLinksInPlace(): void {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const isModified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || link.target || isModified || event.defaultPrevented) return;
    if (!link.getAttribute("href")?.startsWith(`${HOME}/`)) return;
    event.preventDefault();
    navigate(link.href);
  });
}

function subscribe(onChange: () => void): () => void {
  window.addEventListener("popstate", onChange);
  return () => window.removeEventListener("popstate", onChange);
}

/** At /console/inbox/mine?q=tent, the `segments` are "inbox" and "mine". */
export function useLocation() {
  const url = new URL(useSyncExternalStore(subscribe, () => location.href));
  const segments = url.pathname.slice(HOME.length).split("/").filter(Boolean).map(decoded);
  return { segments, query: url.searchParams, fragment: url.hash.slice(1) };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
