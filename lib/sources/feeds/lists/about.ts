// A list's name, meaning and timetable, from what the user chose and what its last copy said.
import { HOUR_MS } from '@/lib/intel/durations';
import { withoutKey, type Meaning, type Subscription } from '@/lib/platform/settings/subscriptions';
import type { ListState } from './state';

const WAIT_MS = { list: HOUR_MS, notes: HOUR_MS / 4, longest: 7 * 24 * HOUR_MS };
const STALE_AFTER_MS = 26 * HOUR_MS;

export function nameOf({ title, file }: ListState, subscription?: Subscription): string {
  const chosen = subscription?.name ?? file?.name ?? title ?? file?.fileName;
  if (chosen || !subscription) return chosen ?? '';
  const parts = withoutKey(subscription.address).replace(/\?…$/, '').split('/');
  const [host = '', fileName] = [parts[2], parts.slice(3).findLast((part) => part.includes('.'))];
  return fileName ? `${fileName} (${host})` : host;
}

/** A format that carries its meaning keeps it. */
export function meaningOf({ carries, file }: ListState, subscription?: Subscription): Meaning | 'mixed' | 'notes' {
  return subscription?.meaning === 'notes'
    ? 'notes'
    : (carries ?? subscription?.meaning ?? file?.meaning ?? 'suspicious');
}

/** The time between two requests that nobody has asked for. */
export const waitOf = ({ leastWaitMs = 0, usualWaitMs = 0 }: ListState, { meaning }: Subscription): number =>
  Math.min(WAIT_MS.longest, Math.max(meaning === 'notes' ? WAIT_MS.notes : WAIT_MS.list, leastWaitMs, usualWaitMs));

export const isStaleList = (state: ListState, subscription?: Subscription): boolean =>
  subscription !== undefined &&
  state.confirmedAt !== undefined &&
  Date.now() - state.confirmedAt > Math.max(STALE_AFTER_MS, 3 * waitOf(state, subscription));
