// What the feeds view shows.
import type { Feed } from '@/lib/platform/settings/feeds';
import { currentSetup } from '@/lib/platform/settings/setup';
import type { Actor } from '@/lib/sources/feeds/contents';
import { jobOfFeed, lacksKey, nextPackage } from '@/lib/sources/feeds/jobs';
import { cutoffOf, formerHostOf, isStale, loadedFeeds } from '@/lib/sources/feeds/loaded';
import { absentPeriods } from '@/lib/sources/feeds/missed-packages';
import { endOf } from '@/lib/sources/feeds/schedule';
import { hasEntries, syncWith, type FeedStatus } from '@/lib/sources/feeds/state';
import { readActors, readStates } from '@/lib/sources/feeds/store/disk';
import { progress, unstored } from '@/lib/sources/feeds/work';

const MOST_ACTORS_SHOWN = 50;

export async function feedStatuses(): Promise<(FeedStatus & { feed: Feed })[]> {
  const [states, setup] = await Promise.all([readStates(), currentSetup()]);
  const statuses = states.map(async ([feed, stored]): Promise<FeedStatus & { feed: Feed }> => {
    const sync = feed === 'import' ? stored : syncWith(setup.connection?.address, stored);
    const { actors, unreadable, syncedAt, counted, uncounted, lastPeriod } = stored;
    const { at, left } = await nextPackage(feed, stored, setup);
    const job = await jobOfFeed(feed);
    return {
      feed,
      actors,
      files: stored.files,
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
      // After a failure, the job waits longer than the timetable says.
      nextAt: at !== undefined && sync.failure ? Math.max(at, job?.dueAt ?? 0) : at,
      packagesLeft: left,
      progress: progress.get(feed),
    };
  });
  return Promise.all(statuses);
}

export async function searchActors(text: string): Promise<{ total: number; actors: Actor[] }> {
  const [loaded, setup] = await Promise.all([loadedFeeds(), currentSetup()]);
  const plain = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '');
  const byName = new Map<string, Actor>();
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
