// The feeds' states and indexes, which the worker keeps in memory.
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import type { Feed } from '@/lib/platform/settings/feeds';
import type { Settings } from '@/lib/platform/settings/schema';
import type { Setup } from '@/lib/platform/settings/setup';
import { readListStates, type ListState } from './lists/state';
import { freshUntil } from './schedule';
import type { FeedState } from './state';
import { readStates } from './store/disk';
import { withIndexes, type Indexed } from './store/search';

type Loaded = { feed: Feed; state: FeedState; segments: Indexed[] };

type LoadedList = { state: ListState; segments: Indexed[] };
type All = { feeds: Loaded[]; lists: LoadedList[] };

let loaded: Promise<All> | undefined;
let held: Indexed[] = [];

async function load(): Promise<All> {
  const [feeds, lists] = await Promise.all([readStates(), readListStates()]);
  const indexed = await withIndexes(
    [...feeds.map(([, state]) => state), ...lists].flatMap(({ segments }) => segments),
    held,
  );
  held = indexed;
  const segmentsOf = ({ segments }: FeedState | ListState) =>
    indexed.filter(({ id }) => segments.some((own) => own.id === id));
  return {
    feeds: feeds.map(([feed, state]) => ({ feed, state, segments: segmentsOf(state) })),
    lists: lists.map((state) => ({ state, segments: segmentsOf(state) })),
  };
}

export const reloadFeeds = (): void => void (loaded = undefined);

function loadAll(): Promise<All> {
  if (!loaded) (loaded = load()).catch(reloadFeeds);
  return loaded;
}

export const loadedFeeds = async (): Promise<Loaded[]> => (await loadAll()).feeds;
export const loadedLists = async (): Promise<LoadedList[]> => (await loadAll()).lists;

/** The time of a full package is noted when it has been read, which is at most this long after its entries' own time. */
const READING_MS = HOUR_MS;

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
