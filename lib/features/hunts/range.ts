import { DAY_MS } from '@/lib/intel/durations';
import { counted } from '@/lib/intel/counted';

/** `from` and `to` are UTC days such as `2031-01-31`. Both days are included. */
export type HuntRange = { days: number } | { from: string; to: string };

/** `end` is the first moment after the range. */
export type TimeSpan = { words: string } & ({ days: number } | { start: Date; end: Date });

const MAX_DAYS = 3650;

function startOf(day: string): number {
  const time = Date.parse(`${day}T00:00:00Z`);
  // `Date` accepts 30 February and reads it as a day in March.
  if (!/^2\d{3}-\d\d-\d\d$/.test(day) || Number.isNaN(time) || !new Date(time).toISOString().startsWith(day)) {
    throw new Error(
      `${day ? `“${day}” is not a date that can be searched` : 'A date is missing'}. Write it as 2031-01-31.`,
    );
  }
  return time;
}

export function resolveRange(range: HuntRange): TimeSpan {
  if ('days' in range) {
    const { days } = range;
    if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS) {
      throw new Error(`Give the time range as a whole number of days, from 1 to ${MAX_DAYS.toLocaleString('en')}.`);
    }
    return { days, words: `the last ${counted(days, 'day')}` };
  }
  const [first, last] = [startOf(range.from), startOf(range.to)];
  if (last < first) throw new Error('The time range ends before it starts. Swap the dates.');
  return { start: new Date(first), end: new Date(last + DAY_MS), words: `${range.from} through ${range.to} UTC` };
}
