// The feeds, by the names that they have in a settings file.

const SYNCED_FEEDS = ['ioc', 'ip-reputation', 'hash', 'url', 'actor', 'reports'] as const;
export type SyncedFeed = (typeof SYNCED_FEEDS)[number];

/** Packages from disk make a feed of their own. */
export const FEEDS = [...SYNCED_FEEDS, 'import'] as const;
export type Feed = (typeof FEEDS)[number];
