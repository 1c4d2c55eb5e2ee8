// Starts and stops watches, and lists them.
import type { Indicator } from '@/lib/finder';
import { headline } from '@/lib/intel/headline';
import { distinct, keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import { resolve } from '@/lib/lookup/resolve';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { today, wakeWatches } from './job';
import { MOST_WATCHES, WATCH_DAYS } from './limits';
import { addToWatches, changeWatches, readWatches } from './store';

/** Watching a value again makes its watch last longer. It gives the daily budget, for the user to be told. */
export async function watch(values: Indicator[], isPrivate: boolean): Promise<{ budget: number }> {
  if (isPrivate) throw new Error('A watch is stored, so it cannot be set in a private window.');
  const known = await resolve(distinct(values.map(withoutCredentials)));
  const now = Date.now();
  await addToWatches((watches) => {
    const byKey = new Map(watches.all.map((each) => [keyOf(each.indicator), each]));
    for (const { indicator, findings } of known) {
      const fresh = { indicator, dueAt: now + DAY_MS, worst: { headline: headline(findings, now), at: now } };
      // The hour to spare lets the last day's lookup happen.
      byKey.set(keyOf(indicator), {
        ...(byKey.get(keyOf(indicator)) ?? fresh),
        until: now + WATCH_DAYS * DAY_MS + HOUR_MS,
      });
    }
    if (byKey.size > MOST_WATCHES)
      throw new Error(`Up to ${MOST_WATCHES.toLocaleString('en')} values can be watched. Stop some under History.`);
    return { ...watches, all: [...byKey.values()] };
  });
  await wakeWatches();
  return { budget: (await currentSetup()).settings.watchBudget };
}

/** Without a value, it stops them all. */
export async function stopWatching(value?: Indicator): Promise<void> {
  await changeWatches((watches) => ({
    ...watches,
    all: watches.all.filter(({ indicator }) => value && keyOf(indicator) !== keyOf(value)),
  }));
  announce('history');
}

export async function listWatches() {
  const { all, day, spent } = await readWatches();
  const live = all.filter(({ until }) => until > Date.now());
  const known = await resolve(live.map(({ indicator }) => indicator));
  const rows = live.map(({ indicator, until, was }, at) => ({
    indicator,
    until,
    was,
    headline: headline(known[at]?.findings ?? [], Date.now()),
  }));
  return {
    rows: rows.toSorted((a, b) => Number(Boolean(b.was)) - Number(Boolean(a.was))),
    spent: day === today() ? spent : 0,
  };
}
