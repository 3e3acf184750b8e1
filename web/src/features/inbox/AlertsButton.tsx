import { BellOff, BellRing } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../ui/IconButton";
import { alertsSetting, chime } from "./alerts";

export function AlertsButton() {
  const [isOn, setIsOn] = useState(() => alertsSetting.get() !== null);

  function toggle() {
    alertsSetting.set(isOn ? null : "on");
    setIsOn(!isOn);
    if (isOn) return;
    chime();
    if ("Notification" in window) void Notification.requestPermission();
  }

  return (
    <IconButton
      icon={isOn ? BellRing : BellOff}
      label="Sound and notification when a shopper needs you"
      aria-pressed={isOn}
      onClick={toggle}
    />
  );
}
