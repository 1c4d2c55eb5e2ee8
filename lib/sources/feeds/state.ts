// All that is known of one feed. It is the pointer to its entries: switching it is what applies a package.
import { z } from 'zod';
import type { Problem } from '@/lib/intel/problem';
import { problemSchema } from '@/lib/intel/schemas';
import type { PackageFault } from './contents';

/** An unchanging set of entries, in `2 ** bits` blocks by the top bits of each value's hash. */
export const segmentSchema = z.object({
  id: z.string(),
  count: z.number(),
  bits: z.number(),
  bytes: z.number(),
  oldest: z.number(),
  newest: z.number(),
});
export type Segment = z.output<typeof segmentSchema>;

/** What can go wrong with a package or with storing it, as opposed to a problem with the call. */
type OwnFailure =
  | { kind: 'bad-package'; fault: PackageFault }
  | { kind: 'not-published' }
  | { kind: 'no-room' }
  | { kind: 'interrupted' }
  | { kind: 'damaged' }
  /** A list's server has refused, or a file of notes could not be read. */
  | { kind: 'refused'; status: number }
  | { kind: 'bad-notes'; message: string };
export type Failure = Problem | OwnFailure;

const OWN_FAILURES: OwnFailure['kind'][] = [
  'bad-package',
  'not-published',
  'no-room',
  'interrupted',
  'damaged',
  'refused',
  'bad-notes',
];
export const isOwnFailure = (failure: Failure): failure is OwnFailure =>
  OWN_FAILURES.some((kind) => kind === failure.kind);

export const failureSchema: z.ZodType<Failure> = problemSchema;

/** How one package went. `name` is its file's, or its time. */
const receiptSchema = z.object({
  name: z.string(),
  at: z.number(),
  listed: z.number(),
  unreadable: z.number(),
  failure: failureSchema.optional(),
});
export type Receipt = z.output<typeof receiptSchema>;

const count = z.number().catch(0);
const time = z.number().optional().catch(undefined);

const syncSchema = z.object({
  /** The address that the entries came from. Imports have none. */
  service: z.string().optional(),
  segments: z.array(segmentSchema),
  /** The distinct values at the last count, and the entries that have come since. */
  counted: count,
  uncounted: count,
  tidiedAt: time,
  actors: count,
  unreadable: count,
  /** The latest first. */
  receipts: z.array(receiptSchema).catch([]),

  begunAt: time,
  syncedAt: time,
  /** The periods that were applied. */
  done: z.array(z.number()),
  lastPeriod: time,
  /** Tells a package that comes again under another hour's name. */
  lastDigest: z.string().optional(),
  /** Packages that were late or broken. One with no `retryAt` has been given up, and waits for "Sync now". */
  misses: z.record(z.string(), z.object({ tries: z.number(), retryAt: time, absentAt: time })).catch({}),
  /** Why the last try failed. */
  failure: failureSchema.optional().catch(undefined),
});

export const feedStateSchema = syncSchema.extend({
  /** The sync with a new address that has not delivered any entries yet. Until it has, the old entries stay. */
  next: syncSchema.optional().catch(undefined),
  /** For imports, the names of the files that have entries. It is missing until they have been counted. */
  files: z.array(z.string()).optional().catch(undefined),
});
export type FeedState = z.output<typeof feedStateSchema>;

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

export type Progress = { stage: 'waiting' | 'downloading' | 'reading' | 'tidying'; name?: string; share?: number };

/** What the feeds view shows of one feed. */
export type FeedStatus = Pick<FeedState, 'actors' | 'unreadable' | 'receipts' | 'syncedAt' | 'failure' | 'files'> & {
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
