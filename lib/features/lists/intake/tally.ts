// The distinct indicators seen so far, in order of first sight.
import type { Indicator } from '@/lib/finder';
import { bare, keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { MOST_ENTRIES, merged, TooManyError, type Entry, type Intake } from '../entry';

/** Each merge reads the whole note, so one that has grown this long takes no more. */
const LONGEST_MERGED_NOTE = 10_000;

export type Tally = { entries: Map<string, Entry>; cutShort: number; remarks: Set<string> };

export const newTally = (): Tally => ({ entries: new Map(), cutShort: 0, remarks: new Set() });

export function record(tally: Tally, seen: Indicator, source: string, count = 1, note?: string): void {
  const indicator = withoutCredentials(seen);
  const key = keyOf(indicator);
  const known = tally.entries.get(key);
  if (known?.sources.includes(source) && (!note || (known.note?.length ?? 0) > LONGEST_MERGED_NOTE)) {
    known.count += count;
    return;
  }
  const entry: Entry = { indicator: bare(indicator), count, sources: [source], ...(note ? { note } : {}) };
  tally.entries.set(key, known ? merged(known, entry) : entry);
  if (tally.entries.size > MOST_ENTRIES) throw new TooManyError();
}

export function intakeOf({ entries, cutShort, remarks }: Tally): Intake {
  const cut =
    cutShort === 1
      ? '1 value was cut short and is left out. Export or copy it in full.'
      : `${cutShort.toLocaleString('en')} values were cut short and are left out. Export or copy them in full.`;
  return { entries: [...entries.values()], remarks: [...remarks, ...(cutShort ? [cut] : [])] };
}
