// Takes a package into a feed, and keeps the feed's segments few and free of what has aged out.
import { DAY_MS } from '@/lib/intel/durations';
import type { Feed } from '@/lib/platform/settings/feeds';
import type { PackageFault } from './contents';
import { readPackage } from './package';
import type { FeedState, Segment } from './state';
import { readActors, type KeptActor } from './store/disk';
import { linkLine, listingLine } from './store/records';
import { countValues, merge, originsIn, segmentsToMerge, writeSegment } from './store/segments';

/** What is held in memory before it is written, in characters. */
const LARGEST_BUFFER = 5_000_000;
const MOST_ACTORS = 20_000;
/** Counting reads every entry, so a large feed is counted again only when it has grown by a share. */
const ALWAYS_COUNTED = 50_000;
const RECOUNT_SHARE = 0.25;

type Options = {
  keptFrom: number;
  origin?: string;
  /** The package comes from a new address, so the actors that the feed has are not carried over. */
  startsAfresh?: boolean;
  /** The service's own packages give every entry a name that says nothing. */
  keepsTitles?: boolean;
  onProgress: (share: number) => void;
  signal: AbortSignal;
};
export type Staged = { segments: Segment[]; actors?: KeptActor[]; listed: number; unreadable: number };

function withActors(known: KeptActor[], actors: Omit<KeptActor, 'keptFrom'>[], keptFrom: number): KeptActor[] {
  const all = [...known, ...actors.map((actor) => ({ ...actor, keptFrom }))];
  const oldestFirst = all.toSorted(
    (a, b) => (a.date ?? a.keptFrom) - (b.date ?? b.keptFrom) || a.keptFrom - b.keptFrom,
  );
  return [...new Map(oldestFirst.map((actor) => [actor.name.toLowerCase(), actor])).values()].slice(-MOST_ACTORS);
}

/** Gathers lines into segments. When `add` returns true, enough are held in memory and `flush` is due. */
export function createStager() {
  const segments: Segment[] = [];
  let [lines, size]: [string[], number] = [[], 0];
  async function flush(): Promise<void> {
    segments.push(...(await writeSegment(lines)));
    [lines, size] = [[], 0];
  }
  function add(line: string): boolean {
    lines.push(line);
    return (size += line.length) >= LARGEST_BUFFER;
  }
  return { add, flush, finish: () => flush().then(() => segments) };
}

/** Writes a package's entries where nothing reads them yet. Actors are kept only for a `feed`. */
export async function stage(
  feed: Feed | undefined,
  source: Blob,
  { keptFrom, origin, startsAfresh, keepsTitles, ...reading }: Options,
): Promise<Staged | { fault: PackageFault }> {
  const stager = createStager();
  let listed = 0;
  const contents = await readPackage(source, {
    ...reading,
    async onListings(batch) {
      for (const listing of batch) {
        if (!listing.isRevoked) listed++;
        if (!keepsTitles) listing.title = undefined;
        if (stager.add(listingLine(listing, keptFrom, origin))) await stager.flush();
      }
    },
  });
  if ('fault' in contents) return contents;
  for (const link of contents.links) if (stager.add(linkLine(link, keptFrom, origin))) await stager.flush();
  const actors =
    feed && contents.actors.length
      ? withActors(
          startsAfresh ? [] : await readActors(feed),
          contents.actors.map((actor) => ({ ...actor, origin })),
          keptFrom,
        )
      : undefined;
  return { segments: await stager.finish(), actors, listed, unreadable: contents.unreadable };
}

export const countActors = (actors: readonly KeptActor[]): number =>
  actors.filter(({ isRevoked }) => !isRevoked).length;

export const withStaged = (state: FeedState, { segments, actors, listed }: Staged): FeedState => ({
  ...state,
  segments: [...state.segments, ...segments],
  // A package of nothing but revocations changes the count too.
  uncounted: state.uncounted + Math.max(listed, segments.length),
  actors: actors ? countActors(actors) : state.actors,
});

/** The state with its segments merged, aged and counted, as far as each is due. `cutoff` ends the retention. */
export async function tidied(state: FeedState, cutoff: number, now: number): Promise<FeedState> {
  const isDaily = Math.abs(now - (state.tidiedAt ?? 0)) >= DAY_MS;
  let segments = state.segments.filter(({ newest }) => newest >= cutoff);
  const aged = isDaily ? segments.filter(({ oldest }) => oldest < cutoff) : [];
  const hasAged = aged.length > 0 || segments.length < state.segments.length;
  for (let ripe = aged.length ? aged : segmentsToMerge(segments); ripe; ripe = segmentsToMerge(segments)) {
    const old = new Set(ripe);
    segments = [...segments.filter((segment) => !old.has(segment)), ...(await merge(ripe, cutoff))];
  }
  const { counted, uncounted } = state;
  // The daily count also finds a block that has been lost.
  const isCountDue =
    hasAged || isDaily || (uncounted > 0 && (counted < ALWAYS_COUNTED || uncounted > counted * RECOUNT_SHARE));
  const count = isCountDue && { counted: await countValues(segments, cutoff), uncounted: 0 };
  const files =
    state.service === undefined && (hasAged || !state.files) ? await originsIn(segments, cutoff) : state.files;
  return { ...state, segments, files, ...count, tidiedAt: isDaily ? now : state.tidiedAt };
}
