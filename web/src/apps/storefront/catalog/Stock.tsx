import type { Variant } from "../records";

const FEW = 5;

export function Stock({ variants }: { variants: Variant[] }) {
  const left = variants
    .filter(({ isAtHand }) => isAtHand)
    .reduce((sum, { quantity }) => sum + (quantity ?? Infinity), 0);
  const level = left === 0 ? "none" : left <= FEW ? "few" : "many";
  return (
    <p className="stock" data-level={level} aria-live="polite">
      {{ none: "Sold out", few: `Only ${left} left`, many: "In stock" }[level]}
    </p>
  );
}
