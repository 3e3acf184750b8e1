import { useEffect, useState } from "react";
import { formatMoment } from "../dates";

const MINUTE = 60_000;

/** How long ago, as in "5m". It keeps itself up to date. */
export function Age({ of }: { of: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE / 3);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={of} title={formatMoment(of)}>
      {ageOf(Math.floor((now - Date.parse(of)) / MINUTE))}
    </time>
  );
}

function ageOf(minutes: number): string {
  if (minutes < 1) return "now";
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 1440)}d`;
}
