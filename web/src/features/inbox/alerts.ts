import { useEffect, useRef } from "react";
import { conversationUrl, type Listed } from "../../protocol/inbox";
import { navigate } from "../../runtime/console/location";
import { useOverview } from "../../runtime/console/overview";
import { storedValue } from "../../runtime/console/storage";

export const alertsSetting = storedValue("alerts");

/** Tells of each request for a person that comes while the console is open, on any page. */
export function useRequestAlerts(): void {
  const overview = useOverview();
  const toldUpTo = useRef<number>(undefined);
  useEffect(() => {
    if (!overview) return;
    const { newestWaiting } = overview;
    const since = newestWaiting?.waitingSince ? Date.parse(newestWaiting.waitingSince) : 0;
    const isNew = since > (toldUpTo.current ?? Infinity);
    toldUpTo.current = Math.max(since, toldUpTo.current ?? 0);
    if (newestWaiting && isNew && alertsSetting.get()) {
      chime();
      notify(newestWaiting);
    }
  }, [overview]);
}

function notify({ id, name, preview }: Listed) {
  try {
    // The tag makes one notification of those from several tabs.
    const shown = new Notification(`${name ?? "A guest"} is waiting`, { body: preview, tag: id });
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
