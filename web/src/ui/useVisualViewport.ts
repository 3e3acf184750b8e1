import { useEffect } from "react";

/** Publishes the area left by an on-screen keyboard, which iOS keeps out of CSS units. */
export function useVisualViewport(): void {
  useEffect(() => {
    const viewport = window.visualViewport;
    if (!viewport) return;
    const { style } = document.documentElement;
    const publish = () => {
      // Pinch-zoom shrinks the viewport too, and must not reflow the page.
      const isZoomed = viewport.scale > 1.01;
      style.setProperty("--viewport-height", isZoomed ? null : `${viewport.height}px`);
      style.setProperty("--viewport-top", isZoomed ? null : `${viewport.offsetTop}px`);
    };
    const listeners = new AbortController();
    viewport.addEventListener("resize", publish, { signal: listeners.signal });
    viewport.addEventListener("scroll", publish, { signal: listeners.signal });
    return () => listeners.abort();
  }, []);
}
