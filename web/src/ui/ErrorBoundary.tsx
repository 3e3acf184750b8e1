import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Notice } from "./Notice";
import { phrases } from "./phrases";

interface Props {
  fallback?: ReactNode;
  children: ReactNode;
}

/** Keeps one part that fails to render from blanking the whole page. */
export class ErrorBoundary extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return this.props.fallback ?? <Notice icon={CircleAlert}>{phrases.errors.unshowable}</Notice>;
  }
}
