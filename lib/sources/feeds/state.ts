// All that is known of one feed. It is the pointer to its entries: switching it is what applies a package.
import type { Problem } from '@/lib/intel/problem';
import type { PackageFault } from './contents';

/** An unchanging set of entries, in `2 ** bits` blocks by the top bits of each value's hash. */
export type Segment = { id: string; count: number; bits: number; bytes: number; oldest: number; newest: number };

export type Failure =
  | Problem
  | { kind: 'bad-package'; fault: PackageFault }
  | { kind: 'not-published' }
  | { kind: 'no-room' }
  | { kind: 'interrupted' }
  | { kind: 'damaged' };

/** How one package went. `name` is its file's, or its time. */
export type Receipt = { name: string; at: number; listed: number; unreadable: number; failure?: Failure };

export type FeedState = {
  /** The address that the entries came from. Imports have none. */
  service?: string;
  segments: Segment[];
  /** The distinct values at the last count, and the entries that have come since. */
  counted: number;
  uncounted: number;
  tidiedAt?: number;
  actors: number;
  unreadable: number;
  /** The latest first. */
  receipts: Receipt[];

  begunAt?: number;
  syncedAt?: number;
  /** The periods that were applied. */
  done: number[];
  lastPeriod?: number;
  /** Tells a package that comes again under another hour's name. */
  lastDigest?: string;
  /** A package with no `retryAt` waits for "Sync now": it came broken too often, or was given up as absent. */
  misses: Record<number, { tries: number; retryAt?: number; absentAt?: number }>;
  /** Failures in a row, the last of them, and the wait that it brought. */
  strikes: number;
  failure?: Failure;
  restsUntil?: number;
  /** The sync with a new address that has not delivered any entries yet. Until it has, the old entries stay. */
  next?: FeedState;
};

export const blankState = (service?: string): FeedState => ({
  service,
  segments: [],
  counted: 0,
  uncounted: 0,
  actors: 0,
  unreadable: 0,
  receipts: [],
  done: [],
  misses: {},
  strikes: 0,
});

export const hasEntries = ({ segments, actors }: FeedState): boolean => segments.length > 0 || actors > 0;

/** How far the sync with one address has come. */
export const syncWith = (service: string | undefined, stored: FeedState): FeedState =>
  [stored, stored.next].find((state) => state && state.service === service) ?? blankState(service);

/** What to store once a sync has changed. Another address takes the feed over only with entries of its own. */
export const withSync = (stored: FeedState, sync: FeedState): FeedState =>
  sync.service !== stored.service && hasEntries(stored) && !hasEntries(sync)
    ? { ...stored, next: sync }
    : { ...sync, next: undefined };

const MOST_RECEIPTS = 5;

export const withReceipt = (state: FeedState, receipt: Receipt): FeedState => ({
  ...state,
  unreadable: state.unreadable + receipt.unreadable,
  receipts: [receipt, ...state.receipts].slice(0, MOST_RECEIPTS),
});

export type Progress = { stage: 'downloading' | 'reading' | 'tidying'; name?: string; share?: number };

/** What the feeds view shows of one feed. */
export type FeedStatus = Pick<FeedState, 'actors' | 'unreadable' | 'receipts' | 'syncedAt' | 'failure'> & {
  /** How many packages were never published. */
  givenUp: number;
  /** The host that the entries came from, if that is no longer the service's. */
  formerHost?: string;
  entries: number;
  isEstimate: boolean;
  bytes: number;
  /** The end of the newest package's period. */
  currentTo?: number;
  isStale: boolean;
  nextAt?: number;
  packagesLeft: number;
  progress?: Progress;
};
