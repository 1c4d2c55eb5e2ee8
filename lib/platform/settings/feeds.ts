import type { Indicator } from '@/lib/finder';
import type { Verdict } from '@/lib/intel/findings';

const SYNCED_FEEDS = ['ioc', 'ip-reputation', 'hash', 'url', 'actor', 'reports'] as const;
export type SyncedFeed = (typeof SYNCED_FEEDS)[number];

/** Packages from disk make a feed of their own. */
export const FEEDS = [...SYNCED_FEEDS, 'import'] as const;
export type Feed = (typeof FEEDS)[number];

export type Judgement = {
  verdict: Verdict;
  inbound?: Verdict;
  outbound?: Verdict;
  labels: string[];
  confidence?: number;
  /** When the feed last changed it. */
  date?: number;
};

/** What a feed says of an indicator, of a URL's host, or of a parent domain. That a feed has none says nothing. */
export type Hit = Judgement & {
  feed: Feed;
  /** The name of the file that it was imported from. */
  origin?: string;
  /** The host that it was fetched from, if that is no longer the service's. */
  formerHost?: string;
  subject: Indicator;
  relation: 'exact' | 'host' | 'parent';
  /** Its own end of validity has passed. */
  isExpired?: boolean;
  /** The feed has missed packages that it should have by now. */
  isStale?: boolean;
  actors?: string[];
  malware?: string[];
  reports?: string[];
};
