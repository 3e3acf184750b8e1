import type { Action } from "../../protocol/activities";

/** Keeps the order number from breaking at its hyphen. */
export function ActionTitle({ action: { title, orderId } }: { action: Action }) {
  const start = title.lastIndexOf(orderId);
  if (start === -1) return title;
  return (
    <>
      {title.slice(0, start)}
      <span className="action-order">{orderId}</span>
      {title.slice(start + orderId.length)}
    </>
  );
}
