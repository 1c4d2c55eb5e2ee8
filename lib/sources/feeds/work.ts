// What syncing and importing share: one turn at a time, a way to be stopped, progress, and the commit.
import { countActors, tidied } from './applying';
import { blankState, type Failure, type FeedState, type Progress } from './state';
import { readActors, readState, storeState, sweep } from './store/disk';
import { CorruptSegmentError } from './store/segments';
import type { Feed } from '@/lib/platform/settings/feeds';
import { announce } from '@/lib/platform/messages/notices';
import { keepAlive } from '@/lib/platform/gateway/queue';
import { currentSetup } from '@/lib/platform/settings/setup';
import { cutoffOf, loadedFeeds, reloadFeeds } from './source';

const PROGRESS_EVERY_MS = 300;

export const progress = new Map<Feed, Progress>();
/** A full disk may have no room for the news of it. */
export const unstored = new Map<Feed, Failure>();
const lives = new Map<Feed, AbortController>();

export function report(feed: Feed, now: Progress): void {
  progress.set(feed, now);
  announce('feeds', PROGRESS_EVERY_MS);
}

export const stopWork = (feed: Feed): void => lives.get(feed)?.abort();

/** One feed is worked on at a time. That bounds memory, and lets a sweep delete whatever no state names. */
export async function withLock<Result>(feed: Feed, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const release = keepAlive();
  try {
    return await navigator.locks.request('feeds', async () => {
      const life = new AbortController();
      lives.set(feed, life);
      try {
        return await work(life.signal);
      } finally {
        await sweep().catch(() => undefined);
        progress.delete(feed);
        announce('feeds');
      }
    });
  } finally {
    release();
  }
}

export async function commit(...what: Parameters<typeof storeState>): Promise<void> {
  await storeState(...what);
  unstored.delete(what[0]);
  reloadFeeds();
}

export async function empty(feed: Feed, state: FeedState): Promise<void> {
  await commit(feed, state, { actors: [] });
  announce('verdicts');
}

export const failureOf = (error: unknown): Failure => ({
  kind: error instanceof DOMException && error.name === 'QuotaExceededError' ? 'no-room' : 'interrupted',
});

/** Entries that are partly lost would hide that they are, so the feed is emptied, says why, and is fetched anew. */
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
