import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { AccountDialog } from "../../features/signIn/AccountDialog";
import { HOME } from "../../runtime/console/location";
import { useMember } from "../../runtime/console/session";
import { Avatar } from "../../ui/console/Avatar";
import type { ConsolePage } from "./pages";

interface Props {
  pages: ConsolePage[];
  current?: ConsolePage;
  onNavigate?: () => void;
}

export function Sidebar({ pages, current, onNavigate }: Props) {
  return (
    <div className="sidebar">
      <nav aria-label="Console">
        {pages.map(({ path, title, icon: Icon, Count }) => (
          <a
            key={path}
            href={`${HOME}/${path}`}
            aria-current={path === current?.path ? "page" : undefined}
            onClick={onNavigate}
          >
            <Icon />
            {title} {Count && <Count />}
          </a>
        ))}
      </nav>
      <AccountButton />
    </div>
  );
}

export function Brand({ business }: { business: string }) {
  return (
    <div className="brand">
      <span className="brand-mark">
        <MessagesSquare />
      </span>
      <strong className="truncated">{business}</strong>
    </div>
  );
}

function AccountButton() {
  const { name } = useMember();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" className="sidebar-account person" onClick={() => setIsOpen(true)}>
        <Avatar name={name} />
        <div>
          <strong className="truncated">{name}</strong>
          <small>Your account</small>
        </div>
      </button>
      {isOpen && <AccountDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
