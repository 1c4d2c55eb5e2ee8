// The feeds' states and indexes, which the worker keeps in memory.
import type { Feed } from '@/lib/platform/settings/feeds';
import type { Settings } from '@/lib/platform/settings/schema';
import type { Setup } from '@/lib/platform/settings/setup';
import { DAY_MS, freshUntil } from './schedule';
import type { FeedState } from './state';
import { readStates } from './store/disk';
import { withIndexes, type Indexed } from './store/search';

type Loaded = { feed: Feed; state: FeedState; segments: Indexed[] };

let loaded: Promise<Loaded[]> | undefined;
let held: Indexed[] = [];

async function load(): Promise<Loaded[]> {
  const states = await readStates();
  const indexed = await withIndexes(
    states.flatMap(([, { segments }]) => segments),
    held,
  );
  held = indexed;
  return states.map(([feed, state]) => ({
    feed,
    state,
    segments: indexed.filter(({ id }) => state.segments.some((own) => own.id === id)),
  }));
}

export const reloadFeeds = (): void => void (loaded = undefined);

export function loadedFeeds(): Promise<Loaded[]> {
  if (!loaded) (loaded = load()).catch(reloadFeeds);
  return loaded;
}

/** The time of a full package is noted when it has been read, which is at most this long after its entries' own time. */
const READING_MS = 3_600_000;

/** Entries from before this time have aged out. While the IOC feed is on, its full package stays until it is renewed. */
export function cutoffOf(feed: Feed, { begunAt }: FeedState, { feeds }: Settings): number {
  const cutoff = Date.now() - feeds[feed].keepDays * DAY_MS;
  return feed === 'ioc' && feeds.ioc.isOn && begunAt !== undefined ? Math.min(cutoff, begunAt - READING_MS) : cutoff;
}

export const isStale = (feed: Feed, { lastPeriod }: FeedState): boolean =>
  feed !== 'import' && lastPeriod !== undefined && Date.now() > freshUntil(feed, lastPeriod);

/** Entries from an earlier address still match, and name that address so that they do not pass for the present one's. */
export const formerHostOf = ({ service }: FeedState, { connection }: Setup): string | undefined =>
  service && service !== connection?.address ? new URL(service).host : undefined;
