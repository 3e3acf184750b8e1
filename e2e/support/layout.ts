import type { Locator, Page } from "@playwright/test";

/** How far a box scrolls sideways, in pixels. */
export function overflowOf(box: Locator): Promise<number> {
  return box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
}

/** How often the layout has shifted since the page began to load. */
export function shiftsOf(page: Page): Promise<number> {
  return page.evaluate(async () => {
    await Promise.all([...document.images].map((image) => image.decode()));
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().length;
  });
}
