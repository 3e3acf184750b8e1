import { formatMoment } from "../../ui/dates";

export function Byline({ name, at }: { name: string; at?: number }) {
  return (
    <p className="byline">
      <strong>{name}</strong> <Clock at={at} />
    </p>
  );
}

/** The time, and the day too unless it is today. */
export function Clock({ at }: { at?: number }) {
  if (at === undefined) return null;
  const moment = new Date(at);
  const isToday = moment.toDateString() === new Date().toDateString();
  return (
    <time dateTime={moment.toISOString()}>
      {isToday
        ? moment.toLocaleTimeString([], { timeStyle: "short" })
        : formatMoment(moment.toISOString())}
    </time>
  );
}
