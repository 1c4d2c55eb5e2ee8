// Each feed that is on, holds entries or has files waiting has one job.
import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import type { JobKind, Next } from '@/lib/platform/jobs/job';
import { cancelJob, jobsOf, startJob } from '@/lib/platform/jobs/runner';
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import { currentSetup, type Setup } from '@/lib/platform/settings/setup';
import { importNext, refuseNext } from './importing';
import { loadedFeeds } from './loaded';
import { nextStep } from './schedule';
import { hasEntries, isOwnFailure, syncWith, type FeedState } from './state';
import { readIncoming, readState } from './store/disk';
import { syncNext, tokenOf } from './syncing';
import { tidy, unstored, withFeedsLock } from './work';

/** Only the user or the service can mend a refused key or a missing subscription, so it is tried again seldom. */
const AFTER_GIVING_UP_MS = 6 * HOUR_MS;

/** `left` counts the packages that are missing, and `skip` those that have failed and now go last. */
const stateSchema = z.object({ feed: z.enum(FEEDS), left: z.number(), skip: z.number() });
type State = z.output<typeof stateSchema>;

export const lacksKey = (feed: Feed, { settings, connection }: Setup): boolean =>
  feed !== 'import' && settings.feeds[feed].isOn && !tokenOf(connection);

export async function nextPackage(feed: Feed, state: FeedState, setup: Setup): Promise<{ at?: number; left: number }> {
  if (feed === 'import') {
    const { length } = await readIncoming();
    return { at: length ? Date.now() : undefined, left: length };
  }
  const feedSettings = setup.settings.feeds[feed];
  if (!feedSettings.isOn || lacksKey(feed, setup)) return { left: 0 };
  return nextStep(feed, syncWith(setup.connection?.address, state), feedSettings, Date.now());
}

/** The next package or the daily tidying, whichever comes first. */
async function plan(feed: Feed, skip = 0): Promise<Next<State>> {
  const [state, setup] = await Promise.all([readState(feed), currentSetup()]);
  const { at = Infinity, left } = await nextPackage(feed, state, setup);
  // A tidying that has failed is not due again at once.
  const tidiedAt = unstored.has(feed) ? Date.now() : Math.min(Date.now(), state.tidiedAt ?? Date.now());
  const dueAt = Math.min(at, hasEntries(state) ? tidiedAt + DAY_MS : Infinity);
  return dueAt === Infinity ? 'done' : { next: { feed, left, skip: dueAt > Date.now() ? 0 : skip }, at: dueAt };
}

export const syncJob: JobKind<State> = {
  name: 'feed-sync',
  state: stateSchema,
  backoff: [60, 120, 240, 480, 960, 1920, 3600, 3600, 3600],
  async step({ state: { feed, skip }, tries }, signal) {
    const failure = await withFeedsLock(feed, async () => {
      const result = feed === 'import' ? undefined : await syncNext(feed, skip + tries - 1, signal);
      if (!signal.aborted) await tidy(feed);
      return result;
    });
    if (!failure) return plan(feed, skip + tries - 1);
    return { retry: isOwnFailure(failure) ? 'later' : failure };
  },
  giveUp: async ({ state }) => ({ next: state, at: Date.now() + AFTER_GIVING_UP_MS }),
};

export const importJob: JobKind<State> = {
  name: 'feed-import',
  state: stateSchema,
  backoff: [0, 0],
  async step(_, signal) {
    await withFeedsLock('import', () => importNext(signal).then(() => tidy('import')));
    return plan('import');
  },
  giveUp: () => withFeedsLock('import', refuseNext).then(() => plan('import')),
};

const kindOf = (feed: Feed) => (feed === 'import' ? importJob : syncJob);

/** Runs the feed's job now, whatever it was waiting for. */
export const wakeFeed = (feed: Feed): Promise<void> =>
  startJob(kindOf(feed), { id: feed, state: { feed, left: 0, skip: 0 } });

export const stopFeed = (feed: Feed): Promise<void> => cancelJob(kindOf(feed), feed);

export const jobOfFeed = async (feed: Feed) => (await jobsOf(kindOf(feed))).find(({ id }) => id === feed);

/** At each start of the worker: for a job that was lost, and for a feed whose index is damaged. */
export async function planFeeds(): Promise<void> {
  for (const { feed, segments } of await loadedFeeds()) {
    const isDamaged = segments.some(({ index }) => !index);
    if (isDamaged || (!(await jobOfFeed(feed)) && (await plan(feed)) !== 'done')) await wakeFeed(feed);
  }
}
