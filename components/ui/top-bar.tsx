const LINKS = {
  lookup: { name: 'Lookup', href: '/workbench.html#/lookup/' },
  bulk: { name: 'Lists', href: '/workbench.html#/bulk' },
  files: { name: 'Files', href: '/workbench.html#/files' },
  reports: { name: 'Reports', href: '/workbench.html#/reports' },
  feeds: { name: 'Feeds', href: '/workbench.html#/feeds' },
  team: { name: 'Team', href: '/workbench.html#/team' },
  history: { name: 'History', href: '/workbench.html#/history' },
  settings: { name: 'Settings', href: '/options.html' },
};

export function TopBar({ current }: { current: keyof typeof LINKS }) {
  return (
    <header class="top-bar">
      <nav>
        <h1>
          <img src="/icons/48.png" alt="" width={22} height={22} />
          IOC Loupe
        </h1>
        {Object.entries(LINKS).map(([id, { name, href }]) => (
          <a key={id} href={href} aria-current={id === current ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
    </header>
  );
}
