// When to ask again for a package that is late or broken. This follows the publisher's timetable. A failure of the
// service or of the disk is not the package's, and the job runner retries that.
import { DAY_MS, MINUTE_MS } from '@/lib/intel/durations';
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import { endOf, FULL, isHourly } from './schedule';
import type { Failure, FeedState } from './state';

/** The waits for a package that is not published yet. One that is days late is asked for once. */
const LATE_WAITS_MIN = { hourly: [15, 60, 180], daily: [30, 60, 120, 240, 480, 960] };
const BROKEN_WAITS_MIN = [10, 60];
const HOPELESS_AFTER_MS = 3 * DAY_MS;
const MOST_ASKED_AGAIN = 30;

export function withPeriodDone(state: FeedState, period: number): FeedState {
  const { [period]: _, ...misses } = state.misses;
  return { ...state, misses, done: period === FULL ? state.done : [...state.done, period] };
}

/** The periods that were given up, the oldest first. */
export const absentPeriods = ({ misses }: FeedState): string[] =>
  Object.entries(misses).flatMap(([period, { absentAt }]) => (absentAt === undefined ? [] : period));

/** Packages that were given up can be hundreds, so only the newest few are asked for again, and only on request. */
export function withoutWaits(state: FeedState, asksForAbsent: boolean): FeedState {
  const absent = absentPeriods(state);
  const left = new Set(asksForAbsent ? absent.slice(0, -MOST_ASKED_AGAIN) : absent);
  const misses = Object.entries(state.misses).map(([period, miss]) => [
    period,
    left.has(period) ? miss : { tries: miss.tries, retryAt: 0 },
  ]);
  return { ...state, misses: Object.fromEntries(misses) };
}

export function afterMiss(
  feed: SyncedFeed,
  state: FeedState,
  period: number,
  failure: Extract<Failure, { kind: 'not-published' | 'bad-package' }>,
  now: number,
): FeedState {
  const tries = (state.misses[period]?.tries ?? 0) + 1;
  const noted = (miss: { retryAt?: number; absentAt?: number }) => ({
    ...state,
    failure,
    misses: { ...state.misses, [period]: { tries, ...miss } },
  });
  const isLate = failure.kind === 'not-published';
  const wait = (isLate ? LATE_WAITS_MIN[isHourly(feed) ? 'hourly' : 'daily'] : BROKEN_WAITS_MIN)[tries - 1];
  if (period === FULL) return noted({ retryAt: now + (wait ? wait * MINUTE_MS : DAY_MS) });
  const isHopeless = isLate && now - endOf(feed, period) > HOPELESS_AFTER_MS;
  if (wait && !isHopeless) return noted({ retryAt: now + wait * MINUTE_MS });
  if (!isLate) return noted({});
  return { ...noted({ absentAt: now }), failure: state.failure?.kind === 'bad-package' ? state.failure : undefined };
}
