import { useEffect, useEffectEvent, useRef } from "react";
import { conversationUrl, type Listed } from "../../protocol/inbox";
import { navigate } from "../../runtime/console/location";
import { useOverview } from "../../runtime/console/overview";
import { storedValue } from "../../runtime/console/storage";

export const alertsSetting = storedValue("alerts");

/** Tells, on any page, of each request for a person and each message in the member's own chats. */
export function useShopperAlerts(): void {
  const overview = useOverview();
  useNews(overview?.newestWaiting, "waitingSince", (listed) => notify(listed, "is waiting"));
  useNews(overview?.newestUnanswered, "updatedAt", (listed) => {
    const isBeingRead = document.hasFocus() && location.pathname === conversationUrl(listed.id);
    if (!isBeingRead) notify(listed, "awaits your reply");
  });
}

/** `newest` is undefined until it is known. What is there at that point is no news. */
function useNews(
  newest: Listed | null | undefined,
  timedBy: "waitingSince" | "updatedAt",
  listener: (listed: Listed) => void,
): void {
  const toldUpTo = useRef<number>(undefined);
  const tell = useEffectEvent(listener);
  useEffect(() => {
    if (newest === undefined) return;
    const time = newest?.[timedBy] ? Date.parse(newest[timedBy]) : 0;
    const isNew = time > (toldUpTo.current ?? Infinity);
    toldUpTo.current = Math.max(time, toldUpTo.current ?? 0);
    if (newest && isNew && alertsSetting.get()) tell(newest);
  }, [newest, timedBy]);
}

function notify({ id, name, preview }: Listed, news: string) {
  chime();
  try {
    // The tag makes one notification of those from several tabs.
    const shown = new Notification(`${name ?? "A guest"} ${news}`, { body: preview, tag: id });
    shown.onclick = () => {
      window.focus();
      navigate(conversationUrl(id));
    };
  } catch {
    // Phones show none from a page. The sound and the count in the title remain.
  }
}

export function chime(): void {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(880, 0.12);
  volume.gain.setValueAtTime(0.15, 0).exponentialRampToValueAtTime(0.001, 0.6);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => void audio.close(), 800);
}
