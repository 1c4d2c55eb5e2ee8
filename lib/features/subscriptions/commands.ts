// What the user can do with subscribed and imported lists, and what the screens are told of them.
import type { z } from 'zod';
import { jobsOf } from '@/lib/platform/jobs/runner';
import { LOCKED } from '@/lib/platform/settings/locks';
import { changeSetup, currentSetup } from '@/lib/platform/settings/setup';
import { storeSubscriptions } from '@/lib/platform/settings/store';
import { MOST_SUBSCRIPTIONS, parseSubscription, withoutKey } from '@/lib/platform/settings/subscriptions';
import type { ListId, Meaning, Subscription, typedSubscriptionSchema } from '@/lib/platform/settings/subscriptions';
import { isStaleList, meaningOf, nameOf } from '@/lib/sources/feeds/lists/about';
import { blankCopy, readListState, readListStates, type ListState } from '@/lib/sources/feeds/lists/state';
import { commitList, progress, unstored, withFeedsLock } from '@/lib/sources/feeds/work';
import { allowedAt, deleteListData, planSubscriptions, subscriptionJob, wakeSubscription, subscriptionOf } from './job';

/** Subscribing to the same address again replaces its password, and keeps what else was chosen. */
export async function subscribe(typed: z.output<typeof typedSubscriptionSchema>[], isPrivate: boolean): Promise<void> {
  if (isPrivate) throw new Error('A subscription is stored, so it cannot be made in a private window.');
  if ((await currentSetup()).policy.lockSubscriptions)
    throw new Error('Your organisation’s policy allows only its own lists.');
  const added = typed.map(parseSubscription);
  function withAdded(all: Subscription[]): Subscription[] {
    const byId = new Map(all.map((each) => [each.id, each]));
    for (const each of added) {
      const { name, meaning, authorization } = byId.get(each.id) ?? {};
      byId.set(each.id, {
        ...each,
        name: each.name ?? name,
        meaning: each.meaning ?? meaning,
        authorization: each.authorization ?? authorization,
      });
    }
    if (byId.size > MOST_SUBSCRIPTIONS)
      throw new Error(`Up to ${MOST_SUBSCRIPTIONS} lists can be subscribed to. Remove one first.`);
    return [...byId.values()];
  }
  const before = (await currentSetup()).subscriptions;
  await changeSetup(() => storeSubscriptions(withAdded));
  await planSubscriptions();
  for (const { id } of added) if (before.some((each) => each.id === id)) await wakeSubscription(id);
}

export async function changeList(id: ListId, changes: { name?: string; meaning?: Meaning }): Promise<void> {
  const subscription = await subscriptionOf(id);
  if (subscription?.isLocked) throw new Error(LOCKED);
  const chosen = { ...changes, ...(changes.name !== undefined && { name: changes.name.trim() || undefined }) };
  // A file of notes stays one.
  if (subscription?.meaning === 'notes') delete chosen.meaning;
  if (subscription)
    return changeSetup(() =>
      storeSubscriptions((all) => all.map((each) => (each.id === id ? { ...each, ...chosen } : each))),
    );
  await withFeedsLock(id, async () => {
    const state = await readListState(id);
    if (state.file) await commitList({ ...state, file: { ...state.file, ...chosen } });
  });
}

export async function commandSubscription(id: ListId, command: 'sync' | 'remove'): Promise<void> {
  if (command === 'sync') {
    const minutes = Math.ceil((allowedAt(await readListState(id)) - Date.now()) / 60_000);
    if (minutes > 0) throw new Error(`Its publisher limits how often it may be fetched. Try again in ${minutes} min.`);
    return wakeSubscription(id);
  }
  if ((await subscriptionOf(id))?.isLocked) throw new Error(LOCKED);
  await changeSetup(() => storeSubscriptions((all) => all.filter((each) => each.id !== id)));
  await deleteListData(id);
}

/** It never holds a password, or a key that is inside an address. */
function statusOf(state: ListState, subscription?: Subscription, nextAt?: number) {
  const { id, entries, skipped, carries, copiedAt, confirmedAt, remarks, failure } = state;
  return {
    id,
    name: nameOf(state, subscription),
    meaning: meaningOf(state, subscription),
    hasOwnMeaning: carries !== undefined,
    address: subscription && withoutKey(subscription.address),
    isLocked: subscription?.isLocked,
    isStale: isStaleList(state, subscription),
    failure: unstored.get(id) ?? failure,
    progress: progress.get(id),
    entries,
    skipped,
    copiedAt,
    confirmedAt,
    remarks,
    nextAt,
  };
}
export type ListStatus = ReturnType<typeof statusOf>;

export async function listStatuses(): Promise<ListStatus[]> {
  const [{ subscriptions }, states, jobs] = await Promise.all([
    currentSetup(),
    readListStates(),
    jobsOf(subscriptionJob),
  ]);
  return [
    ...subscriptions.map((subscription) => {
      const { id } = subscription;
      const state = states.find((each) => each.id === id) ?? { ...blankCopy(), id };
      return statusOf(state, subscription, jobs.find((job) => job.id === id)?.dueAt);
    }),
    ...states.filter(({ file }) => file).map((state) => statusOf(state)),
  ];
}
