import type { ComponentProps } from "react";
import { Section } from "../../ui/console/Page";

export function Card({
  isWide,
  ...section
}: ComponentProps<typeof Section> & { isWide?: boolean }) {
  return (
    <div className="panel insight" data-wide={isWide}>
      <Section {...section} />
    </div>
  );
}
