import { UserRound } from "lucide-react";

/** Initials, or a figure for someone with no name. */
export function Avatar({ name }: { name: string | null }) {
  const words = name?.match(/(?<![\p{L}\p{M}\p{N}])[\p{L}\p{N}]/gu) ?? [];
  const initials = words.slice(0, 2).join("").toUpperCase();
  return (
    <span className="initials" data-tone={initials ? "good" : "neutral"} aria-hidden>
      {initials || <UserRound />}
    </span>
  );
}
