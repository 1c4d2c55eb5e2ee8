import type { Feed } from '@/lib/platform/settings/feeds';

export const FEEDS_SOURCE = 'feeds';

export const FEED_NAMES: Record<Feed, string> = {
  ioc: 'IOC feed',
  'ip-reputation': 'IP reputation feed',
  hash: 'Hash feed',
  url: 'URL feed',
  actor: 'Actor feed',
  reports: 'Reports feed',
  import: 'Imported packages',
};

/** `fileName` is that of an imported package. `formerHost` served the entry, and is no longer the service's host. */
export function originOf(feed: Feed, fileName?: string, formerHost?: string): string {
  if (fileName) return `Imported from ${fileName}`;
  return formerHost ? `${FEED_NAMES[feed]} from ${formerHost}` : FEED_NAMES[feed];
}
