export interface Tab {
  title: string;
  href: string;
  isCurrent: boolean;
  count?: number | string;
}

/** Each tab is a link, so that it has an address of its own. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ title, href, isCurrent, count }) => (
        <a key={title} href={href} aria-current={isCurrent ? "page" : undefined}>
          {title} {!!count && <span className="tabs-count">{count}</span>}
        </a>
      ))}
    </nav>
  );
}
