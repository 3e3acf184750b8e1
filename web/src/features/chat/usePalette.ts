import { useLayoutEffect } from "react";
import type { Palette } from "../../protocol/resources";

/** Publishes the shop's colours for theme.css. */
export function usePalette(palette: Palette): void {
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    style.setProperty("--brand", palette.brand);
    style.setProperty("--on-brand", palette.onBrand);
    for (const scheme of ["light", "dark"] as const) {
      style.setProperty(`--${scheme}-accent`, palette[scheme].accent);
      style.setProperty(`--${scheme}-soft`, palette[scheme].soft);
      style.setProperty(`--${scheme}-on-accent`, palette[scheme].onAccent);
    }
  }, [palette]);
}
