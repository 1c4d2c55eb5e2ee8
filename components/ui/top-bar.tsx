const LINKS = [
  { name: 'Lookup', href: '/workbench.html#/lookup/' },
  { name: 'Bulk', href: '/workbench.html#/bulk' },
  { name: 'Files', href: '/workbench.html#/files' },
  { name: 'Reports', href: '/workbench.html#/reports' },
  { name: 'Feeds', href: '/workbench.html#/feeds' },
  { name: 'History', href: '/workbench.html#/history' },
  { name: 'Settings', href: '/options.html' },
] as const;

export function TopBar({ current }: { current: (typeof LINKS)[number]['name'] }) {
  return (
    <header class="top-bar">
      <nav>
        <h1>
          <img src="/icons/48.png" alt="" width={22} height={22} />
          IOC Loupe
        </h1>
        {LINKS.map(({ name, href }) => (
          <a key={name} href={href} aria-current={name === current ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
    </header>
  );
}
