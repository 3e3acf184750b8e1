import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const looks = {
  "desktop, light": { colorScheme: "light" },
  "desktop, dark": { colorScheme: "dark" },
  "phone, light": { colorScheme: "light", ...phone },
} as const;

export async function violationsOf(page: Page): Promise<string[]> {
  // Legacy mode spares a second page for each scan, but cannot see into another site's frame.
  const axe = new AxeBuilder({ page }).setLegacyMode(page.frames().length === 1);
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
