// Which package of a feed to fetch next, and when. A period is an hour or a day in UTC, counted from 1970.
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import type { FeedState } from './state';

export const OLDEST_DAYS = 90;

/** The package that the IOC feed starts from. */
export const FULL = -1;

export const isHourly = (feed: SyncedFeed): boolean => feed === 'ioc' || feed === 'ip-reputation';
const lengthOf = (feed: SyncedFeed) => (isHourly(feed) ? HOUR_MS : DAY_MS);

/** The service's own newest is two hours ago, or yesterday. */
const lagOf = (feed: SyncedFeed) => (isHourly(feed) ? 2 : 1);
export const latestPeriod = (feed: SyncedFeed, now: number): number => Math.floor(now / lengthOf(feed)) - lagOf(feed);

export const startOf = (feed: SyncedFeed, period: number): number => period * lengthOf(feed);
export const endOf = (feed: SyncedFeed, period: number): number => startOf(feed, period + 1);

/** The oldest period that the service still has, with one to spare. */
export const oldestPeriod = (feed: SyncedFeed, now: number): number =>
  Math.ceil((now - OLDEST_DAYS * DAY_MS) / lengthOf(feed)) - Number(!isHourly(feed));

export const packagesIn = (feed: SyncedFeed, days: number): number => (days * DAY_MS) / lengthOf(feed);

export type FeedSettings = { pastDays: number; keepDays: number };

const LONGEST_RENEWAL_LEAD_MS = 7 * DAY_MS;

/** The hourly packages hold only changes, so the full package is fetched again some time before its entries age out. */
function isRenewalDue(fetchedAt: number, { keepDays }: FeedSettings, now: number): boolean {
  const keptMs = keepDays * DAY_MS;
  return now - fetchedAt >= keptMs - Math.min(LONGEST_RENEWAL_LEAD_MS, keptMs / 4);
}

/** What is wanted and not had, in the order in which to fetch it. */
function missingPeriods(
  feed: SyncedFeed,
  { begunAt, lastPeriod, done, misses }: FeedState,
  feedSettings: FeedSettings,
  now: number,
): number[] {
  const [latest, oldest] = [latestPeriod(feed, now), oldestPeriod(feed, now)];
  // Increments cannot bridge a gap longer than the service's history.
  if (feed === 'ioc' && (lastPeriod === undefined || lastPeriod < oldest - 1)) return [FULL];
  const begun = latestPeriod(feed, Math.min(now, begunAt ?? now));
  const first = feed === 'ioc' ? begun + 1 : begun + 1 - packagesIn(feed, feedSettings.pastDays);
  const from = Math.max(first, oldest, latest + 1 - packagesIn(feed, feedSettings.keepDays));
  const had = new Set(done);
  const periods = Array.from({ length: Math.max(0, latest + 1 - from) }, (_, at) => from + at).filter(
    (period) => !had.has(period),
  );
  if (feed !== 'ioc' || !isRenewalDue(begunAt ?? now, feedSettings, now)) return periods;
  // A full package makes the missed hours needless, but one that keeps failing must not hold them up.
  return misses[FULL] ? [...periods, FULL] : [FULL, ...periods];
}

/** A time further off than any wait that we set means that the clock has been put back. */
const notBefore = (at: number | undefined, now: number): number => (at === undefined || at > now + DAY_MS ? now : at);

/** The packages that are due now, when the next one is due, and how many are missing in all. */
export function nextStep(
  feed: SyncedFeed,
  state: FeedState,
  feedSettings: FeedSettings,
  now: number,
): { due: number[]; at: number; left: number } {
  function isParked(period: number): boolean {
    const miss = state.misses[period];
    // A clock that ran ahead gave up on packages whose time had not come.
    return miss !== undefined && miss.retryAt === undefined && (miss.absentAt ?? now) <= now;
  }
  const missing = missingPeriods(feed, state, feedSettings, now).filter((period) => !isParked(period));
  const dueAt = (period: number) => Math.max(now, notBefore(state.misses[period]?.retryAt, now));
  const published = startOf(feed, latestPeriod(feed, now) + 1 + lagOf(feed));
  const at = Math.min(published, ...missing.map(dueAt));
  return { due: missing.filter((period) => dueAt(period) <= now), at, left: missing.length };
}

/** The time until which the feed counts as current. */
export const freshUntil = (feed: SyncedFeed, lastPeriod: number): number =>
  endOf(feed, lastPeriod) + (isHourly(feed) ? DAY_MS + 2 * HOUR_MS : 3 * DAY_MS);
