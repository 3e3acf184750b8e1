import { CircleAlert, Compass, Menu } from "lucide-react";
import { useEffect, useState } from "react";
import { AlertBanner } from "../../features/alerts/AlertBanner";
import { useShopperAlerts } from "../../features/inbox/alerts";
import { HOME, useLocation } from "../../runtime/console/location";
import { useLiveOverview, useWaitingCount } from "../../runtime/console/overview";
import { useMember } from "../../runtime/console/session";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { Page } from "../../ui/console/Page";
import { Dialog } from "../../ui/Dialog";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { IconButton } from "../../ui/IconButton";
import { OfflineNotice } from "./OfflineNotice";
import { pages } from "./pages";
import { Brand, Sidebar } from "./Sidebar";

export function Shell({ business }: { business: string }) {
  const isAdmin = useMember().role === "admin";
  const allowed = pages.filter((page) => isAdmin || !page.isForAdmins);
  const [path = allowed[0]?.path] = useLocation().segments;
  const page = allowed.find((candidate) => candidate.path === path);
  const Content = page?.Content ?? NotFound;
  const waiting = useWaitingCount();
  const title = `${waiting === "0" ? "" : `(${waiting}) `}${page?.title ?? "Not found"} · ${business}`;
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const closeMenu = () => setIsMenuOpen(false);

  useLiveOverview();
  useShopperAlerts();
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Deskhand";
    };
  }, [title]);

  return (
    <div className="shell">
      <header className="shell-side">
        <a className="button skip-link" href="#content">
          Skip to the page
        </a>
        <Brand business={business} />
        <IconButton
          className="shell-menu"
          icon={Menu}
          label="Menu"
          onClick={() => setIsMenuOpen(true)}
        />
        <Sidebar pages={allowed} current={page} />
      </header>
      <main className="shell-main">
        <OfflineNotice />
        <AlertBanner />
        <div className="shell-content" id="content" key={path} tabIndex={0}>
          <ErrorBoundary fallback={<Broken />}>
            <Content />
          </ErrorBoundary>
        </div>
      </main>
      {isMenuOpen && (
        <Dialog title="Menu" placement="side" onClose={closeMenu}>
          <Sidebar pages={allowed} current={page} onNavigate={closeMenu} />
        </Dialog>
      )}
    </div>
  );
}

function NotFound() {
  return (
    <Page title="Not found">
      <EmptyState
        icon={Compass}
        title="There is no such page"
        action={
          <a className="button" href={`${HOME}/`}>
            Back to the console
          </a>
        }
      >
        The address may be mistyped, or the page may be for admins only.
      </EmptyState>
    </Page>
  );
}

/** As when the server has been upgraded under an open tab. */
function Broken() {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return <EmptyState icon={CircleAlert} title="This page could not be shown" action={reload} />;
}
