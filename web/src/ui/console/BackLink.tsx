import { ArrowLeft } from "lucide-react";

export function BackLink({ href, children }: { href: string; children: string }) {
  return (
    <a className="button" data-kind="quiet" href={href}>
      <ArrowLeft /> {children}
    </a>
  );
}
