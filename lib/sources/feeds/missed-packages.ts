// What a failed package means for a feed's schedule. Every kind of retry slows down, and those that cost a download end.
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import { isTemporary, retryAfterMs } from '@/lib/intel/problem';
import { DAY_MS, endOf, FULL, isHourly } from './schedule';
import type { Failure, FeedState } from './state';

const MINUTE_MS = 60_000;
/** The waits for a package that is not published yet. One that is days late is asked for once. */
const LATE_WAITS_MIN = { hourly: [15, 60, 180], daily: [30, 60, 120, 240, 480, 960] };
const BROKEN_WAITS_MIN = [10, 60];
const HOPELESS_AFTER_MS = 3 * DAY_MS;
const MOST_ASKED_AGAIN = 30;
/** Nothing but the user or the service's side can mend a refused key or a missing subscription. */
const REFUSED_WAIT_MS = 6 * 60 * MINUTE_MS;

const backOff = (failures: number) => Math.min(60, 2 ** (failures - 1)) * MINUTE_MS;

/** Noted before the download, so that a package that keeps stopping the worker is not tried without end. */
export function beforeTry(state: FeedState, period: number, now: number): FeedState {
  const tries = (state.misses[period]?.tries ?? 0) + 1;
  return {
    ...state,
    misses: { ...state.misses, [period]: { tries, retryAt: tries > 2 ? now + backOff(tries) : now } },
  };
}

export function withPeriodDone(state: FeedState, period: number): FeedState {
  const { [period]: _, ...misses } = state.misses;
  return { ...state, misses, done: period === FULL ? state.done : [...state.done, period] };
}

/** The periods that were given up, the oldest first. */
export const absentPeriods = ({ misses }: FeedState): string[] =>
  Object.entries(misses).flatMap(([period, { absentAt }]) => (absentAt === undefined ? [] : period));

/** Ends every wait. Packages that were given up can be hundreds, so only the newest few are asked for, and on request. */
export function hurried(state: FeedState, asksForAbsent: boolean): FeedState {
  const absent = absentPeriods(state);
  const left = new Set(asksForAbsent ? absent.slice(0, -MOST_ASKED_AGAIN) : absent);
  const misses = Object.entries(state.misses).map(([period, miss]) => [
    period,
    left.has(period) ? miss : { tries: miss.tries, retryAt: 0 },
  ]);
  return { ...state, misses: Object.fromEntries(misses), restsUntil: undefined };
}

export function afterFailure(
  feed: SyncedFeed,
  state: FeedState,
  period: number,
  failure: Failure,
  now: number,
): FeedState {
  const tries = state.misses[period]?.tries ?? 1;
  const retried = (inMs: number, counted = tries) => ({
    ...state,
    failure,
    misses: { ...state.misses, [period]: { tries: counted, retryAt: now + inMs } },
  });
  if (failure.kind === 'not-published' || failure.kind === 'bad-package') {
    const isLate = failure.kind === 'not-published';
    const wait = (isLate ? LATE_WAITS_MIN[isHourly(feed) ? 'hourly' : 'daily'] : BROKEN_WAITS_MIN)[tries - 1];
    if (period === FULL) return retried(wait ? wait * MINUTE_MS : DAY_MS);
    const isHopeless = isLate && now - endOf(feed, period) > HOPELESS_AFTER_MS;
    if (wait && !isHopeless) return { ...retried(wait * MINUTE_MS), strikes: 0 };
    if (!isLate) return { ...state, failure, misses: { ...state.misses, [period]: { tries } } };
    const earlier = state.failure?.kind === 'not-published' ? undefined : state.failure;
    return { ...state, failure: earlier, misses: { ...state.misses, [period]: { tries, absentAt: now } } };
  }

  // This is the feed's trouble and not the package's, so the package keeps its tries and only lets the others go first.
  const strikes = state.strikes + 1;
  const problem =
    failure.kind === 'no-room' || failure.kind === 'interrupted' || failure.kind === 'damaged' ? undefined : failure;
  const wait =
    !problem || isTemporary(problem)
      ? Math.max(backOff(strikes), problem ? retryAfterMs(problem) : 0)
      : REFUSED_WAIT_MS;
  return { ...retried(strikes > 2 ? wait + MINUTE_MS : wait, tries - 1), strikes, restsUntil: now + wait };
}
