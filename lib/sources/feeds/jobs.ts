// Each feed that is on, holds entries or has files waiting has one stored job.
import { DAY_MS, endOf, nextStep } from './schedule';
import { absentPeriods, hurried } from './missed-packages';
import { blankState, hasEntries, syncWith, type FeedState, type FeedStatus } from './state';
import { deleteIncoming, readActors, readIncoming, readState, readStates } from './store/disk';
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import type { Replies } from '@/lib/platform/messages/replies';
import { storeSettings } from '@/lib/platform/settings/store';
import { dropJob, schedule, storedJobs, type FeedJob } from '@/lib/platform/jobs/runner';
import { changeSetup, currentSetup, type Setup } from '@/lib/platform/settings/setup';
import { cutoffOf, formerHostOf, isStale, loadedFeeds, reloadFeeds } from './source';
import { importStep } from './importing';
import { syncStep, tokenOf } from './syncing';
import { commit, empty, withLock, progress, stopWork, tidy, unstored } from './work';

const MOST_ACTORS_SHOWN = 50;

const jobOf = (feed: Feed, dueAt = Date.now(), left?: number): FeedJob => ({
  kind: 'feed',
  id: `feed ${feed}`,
  feed,
  isPrivate: false,
  dueAt,
  left,
});

const currentSync = (feed: Feed, stored: FeedState, { connection }: Setup) =>
  feed === 'import' ? stored : syncWith(connection?.address, stored);

const lacksKey = (feed: Feed, { settings, connection }: Setup) =>
  feed !== 'import' && settings.feeds[feed].isOn && !tokenOf(connection);

async function nextSync(feed: Feed, state: FeedState, setup: Setup): Promise<{ at?: number; left: number }> {
  if (feed === 'import') {
    const { length } = await readIncoming();
    return { at: length ? Date.now() : undefined, left: length };
  }
  const feedSettings = setup.settings.feeds[feed];
  return feedSettings.isOn && !lacksKey(feed, setup)
    ? nextStep(feed, currentSync(feed, state, setup), feedSettings, Date.now())
    : { left: 0 };
}

/** The job is set from what is stored now, under a lock, so a change made during a step is never lost. */
const plan = (feed: Feed, atOnce = false) =>
  navigator.locks.request(`plan ${feed}`, async () => {
    const [state, setup] = await Promise.all([readState(feed), currentSetup()]);
    const { at = Infinity, left } = await nextSync(feed, state, setup);
    const tidyAt = hasEntries(state)
      ? atOnce
        ? 0
        : Math.min(Date.now(), state.tidiedAt ?? Date.now()) + DAY_MS
      : Infinity;
    // A tidy that has failed is not due again at once.
    const dueAt = Math.min(at, unstored.has(feed) ? Math.max(tidyAt, Date.now() + DAY_MS) : tidyAt);
    await (dueAt === Infinity ? dropJob(jobOf(feed)) : schedule(jobOf(feed, dueAt, left)));
  });

export async function advanceFeed({ feed }: FeedJob): Promise<void> {
  await withLock(feed, async (signal) => {
    if (feed === 'import') await importStep(signal);
    else if ((await currentSetup()).settings.feeds[feed].isOn) await syncStep(feed, signal);
    await tidy(feed);
  });
  await plan(feed);
}

/** At each start, for a job that was lost, and for a clock that was changed. */
export async function planFeeds(): Promise<void> {
  const [{ settings }, jobs, loaded] = await Promise.all([currentSetup(), storedJobs(false), loadedFeeds()]);
  for (const { feed, segments } of loaded) {
    const isInUse =
      feed === 'import' || settings.feeds[feed].isOn || segments.length || jobs.some(({ id }) => id === jobOf(feed).id);
    if (isInUse)
      await plan(
        feed,
        segments.some(({ index }) => !index),
      );
  }
}

async function hurry(feed: Feed, asksForAbsent: boolean): Promise<void> {
  // A shorter retention takes effect with the next tidy.
  await withLock(feed, async () => {
    const stored = await readState(feed);
    const next = stored.next && hurried(stored.next, asksForAbsent);
    await commit(feed, { ...hurried(stored, asksForAbsent), next, tidiedAt: undefined });
  });
  await plan(feed, true);
}

/** Acts on a change of the settings, the address, the key or the token. */
export async function followSetup(before: Setup): Promise<void> {
  const { settings, connection } = await currentSetup();
  const isReconnected = JSON.stringify(connection) !== JSON.stringify(before.connection);
  const changed = FEEDS.filter((feed) => {
    const [was, is] = [before.settings.feeds[feed], settings.feeds[feed]];
    return JSON.stringify(was) !== JSON.stringify(is) || (isReconnected && is.isOn && feed !== 'import');
  });
  for (const feed of changed) if (feed !== 'import' && (isReconnected || !settings.feeds[feed].isOn)) stopWork(feed);
  await Promise.all(changed.map((feed) => hurry(feed, false)));
}

async function remove(feed: Feed): Promise<void> {
  if (feed === 'import') for (const { id } of await readIncoming()) await deleteIncoming(id);
  else
    await changeSetup(() =>
      storeSettings(({ feeds }) => ({ feeds: { ...feeds, [feed]: { ...feeds[feed], isOn: false } } })),
    );
  stopWork(feed);
  await withLock(feed, () => empty(feed, blankState()));
  await plan(feed);
}

/** Runs `clear` with no feed at work, and then drops any job that was planned from what it deleted. */
export async function eraseFeeds(clear: () => Promise<void>): Promise<void> {
  for (const feed of FEEDS) stopWork(feed);
  await withLock('import', clear);
  unstored.clear();
  reloadFeeds();
  await Promise.all(FEEDS.map((feed) => plan(feed)));
}

export const commandFeed = (feed: Feed, command: 'sync' | 'remove'): Promise<void> =>
  command === 'remove' ? remove(feed) : feed === 'import' ? plan(feed) : hurry(feed, true);

export async function feedStatuses(): Promise<Replies['feeds']> {
  const [states, setup] = await Promise.all([readStates(), currentSetup()]);
  const statuses = states.map(async ([feed, stored]): Promise<FeedStatus & { feed: Feed }> => {
    const sync = currentSync(feed, stored, setup);
    const { actors, unreadable, syncedAt, counted, uncounted, lastPeriod } = stored;
    const { at, left } = await nextSync(feed, stored, setup);
    return {
      feed,
      actors,
      unreadable,
      receipts: sync.receipts,
      formerHost: hasEntries(stored) ? formerHostOf(stored, setup) : undefined,
      syncedAt,
      givenUp: absentPeriods(sync).length,
      failure: lacksKey(feed, setup) ? { kind: 'no-key' } : (unstored.get(feed) ?? sync.failure),
      entries: counted + uncounted,
      isEstimate: uncounted > 0,
      bytes: stored.segments.reduce((sum, { bytes }) => sum + bytes, 0),
      currentTo: feed === 'import' || lastPeriod === undefined ? undefined : endOf(feed, lastPeriod),
      isStale: isStale(feed, stored),
      nextAt: at,
      packagesLeft: left,
      progress: progress.get(feed),
    };
  });
  return Promise.all(statuses);
}

export async function searchActors(text: string): Promise<Replies['actors']> {
  const [loaded, setup] = await Promise.all([loadedFeeds(), currentSetup()]);
  const plain = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '');
  const byName = new Map<string, Replies['actors']['actors'][number]>();
  for (const { feed, state } of loaded.toReversed()) {
    for (const actor of state.actors ? await readActors(feed) : []) {
      if (actor.isRevoked || actor.keptFrom < cutoffOf(feed, state, setup.settings)) continue;
      const aliases = [...new Set([...actor.aliases, ...(byName.get(plain(actor.name))?.aliases ?? [])])];
      byName.set(plain(actor.name), { ...actor, aliases });
    }
  }
  const matches = [...byName.values()].filter(({ name, aliases }) =>
    [name, ...aliases].some((each) => plain(each).includes(plain(text))),
  );
  return {
    total: matches.length,
    actors: matches.toSorted((a, b) => a.name.localeCompare(b.name)).slice(0, MOST_ACTORS_SHOWN),
  };
}
