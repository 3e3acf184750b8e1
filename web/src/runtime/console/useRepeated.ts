import { useEffect, useEffectEvent } from "react";

const PAUSE_MS = 3000;

/** For looking again at work that the server is still doing. */
export function useRepeated(action: () => void, isOn: boolean, pauseMs = PAUSE_MS): void {
  const act = useEffectEvent(action);
  useEffect(() => {
    if (!isOn) return;
    const timer = setInterval(() => act(), pauseMs);
    return () => clearInterval(timer);
  }, [isOn, pauseMs]);
}
