// What syncing and importing share: one turn at a time, progress, and the commit.
import { countActors, tidied } from './applying';
import { blankState, type Failure, type FeedState, type Progress } from './state';
import { readActors, readState, storeState, sweep } from './store/disk';
import { CorruptSegmentError } from './store/segments';
import type { Feed } from '@/lib/platform/settings/feeds';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import type { ListId } from '@/lib/platform/settings/subscriptions';
import { readListState, storeListState, type ListState } from './lists/state';
import { cutoffOf, loadedFeeds, reloadFeeds } from './loaded';

const PROGRESS_EVERY_MS = 300;

export const progress = new Map<Feed | ListId, Progress>();
/** Kept in memory, because a disk-full error cannot be saved. */
export const unstored = new Map<Feed | ListId, Failure>();

export function report(feed: Feed | ListId, now: Progress): void {
  progress.set(feed, now);
  announce('feeds', PROGRESS_EVERY_MS);
}

/** How many hold the lock or wait for it. */
let turns = 0;
let follower: (() => void) | undefined;

/** Names the one function that is called whenever a feed or a list has new entries. */
export const onNewEntries = (listener: () => void): void => void (follower = listener);

export function announceEntries(): void {
  announce('verdicts');
  follower?.();
}

/** One feed is worked on at a time. That bounds memory, and lets a sweep delete whatever no state names. */
export async function withFeedsLock<Result>(feed: Feed | ListId, work: () => Promise<Result>): Promise<Result> {
  if (turns++) report(feed, { stage: 'waiting' });
  return await navigator.locks.request('feeds', async () => {
    try {
      return await work();
    } finally {
      await sweep().catch(() => undefined);
      turns--;
      progress.delete(feed);
      announce('feeds');
    }
  });
}

export async function commit(...what: Parameters<typeof storeState>): Promise<void> {
  await storeState(...what);
  unstored.delete(what[0]);
  reloadFeeds();
}

export async function commitList(state: ListState, spent?: string): Promise<void> {
  const before = await readListState(state.id);
  await storeListState(state, spent);
  unstored.delete(state.id);
  reloadFeeds();
  const looks = ({ segments, file, copiedAt }: ListState) => JSON.stringify([segments, file, copiedAt]);
  if (looks(before) !== looks(state)) announceEntries();
}

export async function empty(feed: Feed, state: FeedState): Promise<void> {
  await commit(feed, state, { actors: [] });
  announce('verdicts');
}

export const failureOf = (error: unknown): Failure => ({
  kind: error instanceof DOMException && error.name === 'QuotaExceededError' ? 'no-room' : 'interrupted',
});

/** Merges and ages a feed's entries. A feed that has lost some would look complete, so it is emptied and fetched anew. */
export async function tidy(feed: Feed): Promise<void> {
  const [state, { settings }] = await Promise.all([readState(feed), currentSetup()]);
  const cutoff = cutoffOf(feed, state, settings);
  try {
    const isIndexed = (await loadedFeeds()).every(
      (each) => each.feed !== feed || each.segments.every(({ index }) => index),
    );
    if (!isIndexed) throw new CorruptSegmentError();
    if (state.uncounted) report(feed, { stage: 'tidying' });
    const next = await tidied(state, cutoff, Date.now());
    const actors =
      next.tidiedAt === state.tidiedAt
        ? undefined
        : (await readActors(feed)).filter(({ keptFrom }) => keptFrom >= cutoff);
    const tidyState = actors ? { ...next, actors: countActors(actors) } : next;
    if (JSON.stringify(tidyState) !== JSON.stringify(state)) await commit(feed, tidyState, { actors });
    if (next.counted < state.counted) announce('verdicts');
  } catch (error) {
    if (!(error instanceof CorruptSegmentError || error instanceof SyntaxError))
      return void unstored.set(feed, failureOf(error));
    const receipts = [
      { name: 'The stored entries', at: Date.now(), listed: 0, unreadable: 0, failure: { kind: 'damaged' } as const },
    ];
    await empty(feed, { ...blankState(state.service), receipts });
  }
}
