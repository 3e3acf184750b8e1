import { TriangleAlert } from "lucide-react";
import { HOME } from "../../runtime/console/location";
import { titles, usePolled, type Alert } from "./alerts";
import "./alerts.css";

export function AlertBanner() {
  const { data: alerts = [] } = usePolled<Alert[]>("/alerts/open");
  return (
    <div aria-live="polite">
      {alerts.map(({ id, monitor, summary, calmSince }) => (
        <p key={id} className="alert-banner" data-tone={calmSince ? "warning" : "danger"}>
          <TriangleAlert />
          <span>
            <a href={`${HOME}/alerts`}>{titles[monitor]}</a>.{" "}
            {calmSince ? "Now back within the limit. The alert clears if that lasts." : summary}
          </span>
        </p>
      ))}
    </div>
  );
}
