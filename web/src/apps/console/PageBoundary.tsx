import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";

/** A page's script fails to load when the network is down, or the server has been upgraded. */
export class PageBoundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return <EmptyState icon={CircleAlert} title="This page could not be shown" action={reload} />;
  }
}
