// Fetches and applies the next package of one feed.
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import { currentSetup } from '@/lib/platform/settings/setup';
import type { Connection } from '@/lib/platform/settings/sources';
import { downloadPackage } from '@/lib/sources/main-service';
import { stage, withStaged, type Staged } from './applying';
import { afterMiss, withPeriodDone } from './missed-packages';
import { endOf, FULL, isHourly, latestPeriod, nextStep, oldestPeriod, startOf } from './schedule';
import { hasEntries, syncWith, withReceipt, withSync, type Failure, type FeedState } from './state';
import { readState } from './store/disk';
import { announceEntries, commit, failureOf, report, unstored } from './work';

/** A ZIP ends with its entries' names and checksums. */
const TAIL_BYTES = 65_536;
const HOURS_A_DAY = 24;

export const tokenOf = (connection?: Connection): string | undefined => connection?.feedToken ?? connection?.key;

async function commitSync(feed: SyncedFeed, sync: FeedState, actors?: Staged['actors']): Promise<void> {
  const stored = await readState(feed);
  const takesOver = sync.service !== stored.service && hasEntries(sync);
  await commit(feed, withSync(stored, sync), { actors: takesOver ? (actors ?? []) : actors });
}

function nameOf(feed: SyncedFeed, period: number): string {
  if (period === FULL) return 'Full package';
  const [day, time = ''] = new Date(startOf(feed, period)).toISOString().split('T');
  return isHourly(feed) ? `${day} ${time.slice(0, 5)} UTC` : `${day}`;
}

async function digestOf(body: Blob): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', await body.slice(-TAIL_BYTES).arrayBuffer());
  return `${body.size} ${new Uint32Array(digest).join(' ')}`;
}

function applied(feed: SyncedFeed, before: FeedState, period: number, staged: Staged, digest: string): FeedState {
  const now = Date.now();
  const reached = period === FULL ? latestPeriod(feed, now) : period;
  // The IP reputation feed is asked by the hour but said to be daily. The same bytes twice in a day show that it is.
  const hoursLeft = HOURS_A_DAY - 1 - (period % HOURS_A_DAY);
  const isRepeat =
    feed === 'ip-reputation' &&
    staged.listed > 0 &&
    digest === before.lastDigest &&
    before.lastPeriod === period - 1 &&
    period % HOURS_A_DAY > 0;
  const skipped = isRepeat ? Array.from({ length: hoursLeft }, (_, at) => period + 1 + at) : [];
  const state = withPeriodDone(withStaged(before, staged), period);
  const isKept = (each: number) => each === FULL || each >= oldestPeriod(feed, now) - 1;
  return withReceipt(
    {
      ...state,
      done: [...state.done, ...skipped].filter(isKept),
      misses: Object.fromEntries(Object.entries(state.misses).filter(([each]) => isKept(Number(each)))),
      begunAt: period === FULL ? now : before.begunAt,
      syncedAt: now,
      lastPeriod: Math.max(reached, Math.min(before.lastPeriod ?? 0, latestPeriod(feed, now))),
      lastDigest: digest,
      failure: undefined,
    },
    { name: nameOf(feed, period), at: now, listed: staged.listed, unreadable: staged.unreadable },
  );
}

/** Gives the failure, if there was one. */
async function fetchAndApply(
  feed: SyncedFeed,
  state: FeedState,
  period: number,
  connectionId: string,
  signal: AbortSignal,
): Promise<Failure | undefined> {
  const name = nameOf(feed, period);
  const order = {
    feed,
    name,
    connectionId,
    isHourly: isHourly(feed),
    from: period === FULL ? undefined : startOf(feed, period),
  };
  report(feed, { stage: 'downloading', name });
  const result = await downloadPackage(order, {
    signal,
    onProgress: (share) => report(feed, { stage: 'downloading', name, share }),
  });
  if (result.state !== 'downloaded') return result.state === 'failed' ? result.problem : { kind: 'not-published' };
  const { body } = result;

  const keptFrom = period === FULL ? Date.now() : endOf(feed, period);
  const staged = await stage(feed, body, {
    keptFrom,
    startsAfresh: state.service !== (await readState(feed)).service,
    signal,
    onProgress: (share) => report(feed, { stage: 'reading', name, share }),
  });
  if ('fault' in staged) return { kind: 'bad-package', fault: staged.fault };
  const next = applied(feed, state, period, staged, await digestOf(body));
  signal.throwIfAborted();
  await commitSync(feed, next, hasEntries(next) ? staged.actors : undefined);
  announceEntries();
  return undefined;
}

/**
 * Syncs one of the packages that are due. `skip` passes over that many, so that one which always fails does not hold up
 * the others. It gives a failure that is not the package's own, for the job runner to retry.
 */
export async function syncNext(feed: SyncedFeed, skip: number, signal: AbortSignal): Promise<Failure | undefined> {
  const { settings, connection } = await currentSetup();
  if (!connection || !tokenOf(connection) || !settings.feeds[feed].isOn || signal.aborted) return undefined;
  const stored = syncWith(connection.address, await readState(feed));
  const { due } = nextStep(feed, stored, settings.feeds[feed], Date.now());
  const period = due[skip % due.length];
  if (period === undefined) return undefined;

  const state = { ...stored, begunAt: stored.begunAt ?? Date.now() };
  try {
    const failure = await fetchAndApply(feed, state, period, connection.id, signal).catch(failureOf);
    if (!failure || signal.aborted) return undefined;
    if (failure.kind !== 'not-published' && failure.kind !== 'bad-package') {
      await commitSync(feed, { ...state, failure });
      return failure;
    }
    const missed = afterMiss(feed, state, period, failure, Date.now());
    const receipt = { name: nameOf(feed, period), at: Date.now(), listed: 0, unreadable: 0, failure };
    await commitSync(feed, failure.kind === 'bad-package' ? withReceipt(missed, receipt) : missed);
    return undefined;
  } catch (error) {
    unstored.set(feed, failureOf(error));
    return failureOf(error);
  }
}
