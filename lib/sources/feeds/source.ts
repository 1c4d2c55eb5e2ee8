// Matches indicators against the feeds, on this machine.
import { match, type Searched } from './matching';
import { DAY_MS, freshUntil } from './schedule';
import type { FeedState } from './state';
import { readStates } from './store/disk';
import { withIndexes, type Indexed } from './store/search';
import type { Indicator } from '@/lib/finder';
import type { Feed, Hit } from '@/lib/platform/settings/feeds';
import type { Settings } from '@/lib/platform/settings/schema';
import type { Setup } from '@/lib/platform/settings/setup';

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

async function searched(setup: Setup): Promise<Searched[]> {
  return (await loadedFeeds()).flatMap(({ feed, state, segments }) =>
    segments.map((segment) => ({
      ...segment,
      feed,
      cutoff: cutoffOf(feed, state, setup.settings),
      formerHost: formerHostOf(state, setup),
      isStale: isStale(feed, state),
    })),
  );
}

/** Gives nothing for an indicator that no feed lists. Feeds that cannot be read must not cost the user a lookup. */
export async function feedHits(
  indicators: readonly Indicator[],
  setup: Setup,
  inFull: boolean,
): Promise<(Hit[] | undefined)[]> {
  try {
    const segments = await searched(setup);
    if (!segments.length) return [];
    const first = await match(segments, indicators, inFull);
    const { hits } = first.isWhole ? first : await match(await searched(setup), indicators, inFull);
    return hits.map((each) => (each.length ? each : undefined));
  } catch {
    return [];
  }
}
