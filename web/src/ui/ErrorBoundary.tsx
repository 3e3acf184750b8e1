import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Notice } from "./Notice";
import { phrases } from "./phrases";

/** Keeps one part that fails to render from blanking the whole chat. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return <Notice icon={CircleAlert}>{phrases.errors.unshowable}</Notice>;
  }
}
