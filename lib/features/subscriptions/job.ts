// Each subscription has one job, which fetches it on its timetable.
import { z } from 'zod';
import { isTemporary } from '@/lib/intel/problem';
import { DAY_MS } from '@/lib/intel/durations';
import type { JobKind, Next } from '@/lib/platform/jobs/job';
import { cancelJob, jobsOf, startJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import type { ListId, Subscription } from '@/lib/platform/settings/subscriptions';
import { waitOf } from '@/lib/sources/feeds/lists/about';
import { blankCopy, deleteListState, readListState, type ListState } from '@/lib/sources/feeds/lists/state';
import { loadedLists, reloadFeeds } from '@/lib/sources/feeds/loaded';
import { isOwnFailure, type Failure } from '@/lib/sources/feeds/state';
import { commitList, unstored, withFeedsLock } from '@/lib/sources/feeds/work';
import { deleteNotes } from '@/lib/sources/team/store';
import { syncSubscription } from './sync';

const LONGEST_BAN_MS = DAY_MS;

/** The first moment at which the publisher may be asked again. A time in the future means that the clock was put back. */
export function allowedAt({ askedAt = 0, leastWaitMs = 0, waitsUntil = 0 }: ListState): number {
  const now = Date.now();
  return Math.max(askedAt > now ? 0 : askedAt + leastWaitMs, waitsUntil > now + LONGEST_BAN_MS ? 0 : waitsUntil);
}

export const subscriptionOf = async (id: string): Promise<Subscription | undefined> =>
  (await currentSetup()).subscriptions.find((each) => each.id === id);

async function nextTurn(subscription: Subscription | undefined): Promise<Next<null>> {
  if (!subscription) return 'done';
  const state = await readListState(subscription.id);
  return { next: null, at: Math.max(allowedAt(state), Date.now() + waitOf(state, subscription)) };
}

const mayPass = (failure: Failure) =>
  isOwnFailure(failure)
    ? failure.kind === 'no-room' ||
      failure.kind === 'interrupted' ||
      (failure.kind === 'refused' && failure.status >= 500)
    : isTemporary(failure);

export const subscriptionJob: JobKind<null> = {
  name: 'subscription',
  state: z.null(),
  backoff: [60, 300, 900],
  async step({ id }, signal) {
    const subscription = await subscriptionOf(id);
    if (!subscription) return 'done';
    const at = allowedAt(await readListState(subscription.id));
    if (at > Date.now()) return { next: null, at };
    const { failure, hasMore } = await syncSubscription(subscription, signal);
    if (failure && mayPass(failure)) return { retry: 'later' };
    return hasMore ? { next: null, at: Date.now() } : nextTurn(subscription);
  },
  giveUp: async ({ id }) => nextTurn(await subscriptionOf(id)),
};

export const wakeSubscription = (id: ListId): Promise<void> => startJob(subscriptionJob, { id, state: null });

export async function deleteListData(id: ListId): Promise<void> {
  await cancelJob(subscriptionJob, id);
  await withFeedsLock(id, async () => {
    await deleteNotes(id);
    await deleteListState(id);
    unstored.delete(id);
    reloadFeeds();
  });
  announce('verdicts');
}

/** A list that has lost its index would look complete, so it is emptied and fetched anew. */
const emptyDamaged = ({ id, file }: ListState) =>
  withFeedsLock(id, () => commitList({ ...blankCopy(), id, file, failure: { kind: 'damaged' } }));

/** Brings the jobs and the stored lists in line with the subscriptions, at each start and after each change. */
export async function planSubscriptions(): Promise<void> {
  await navigator.locks.request('subscriptions', async () => {
    const [{ subscriptions }, lists, jobs] = await Promise.all([
      currentSetup(),
      loadedLists(),
      jobsOf(subscriptionJob),
    ]);
    const isWanted = (id: string) => subscriptions.some((each) => each.id === id);
    for (const { id } of subscriptions) if (jobs.every((job) => job.id !== id)) await wakeSubscription(id);
    for (const { id } of jobs) if (!isWanted(id)) await cancelJob(subscriptionJob, id);
    for (const { state, segments } of lists) {
      if (!state.file && !isWanted(state.id)) await deleteListData(state.id);
      else if (segments.some(({ index }) => !index)) {
        await emptyDamaged(state);
        if (!state.file) await wakeSubscription(state.id);
      }
    }
  });
}
