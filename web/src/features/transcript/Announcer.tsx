import { useThreadState } from "../../runtime/hooks";
import { announcementOf } from "./announcement";

export function Announcer() {
  return (
    <div className="visually-hidden" aria-live="polite" aria-atomic="true">
      {announcementOf(useThreadState())}
    </div>
  );
}
