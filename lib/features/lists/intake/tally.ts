// The distinct indicators seen so far, in order of first sight.
import type { MailSummary } from '@/lib/features/documents/mail/summary';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { excerptOf, type Decoded } from '@/lib/intel/encoded';
import { bare, keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { MOST_DECODED, MOST_ENTRIES, merged, TooManyError, type DecodedText, type Entry, type Intake } from '../entry';

/** Each merge reads the whole note, so one that has grown this long takes no more. */
const LONGEST_MERGED_NOTE = 10_000;

const MOST_REMARKS = 20;

export type Tally = {
  name?: string;
  entries: Map<string, Entry>;
  cutShort: number;
  /** How many addresses stood for a range. */
  ranges: number;
  remarks: Set<string>;
  mails: MailSummary[];
  decoded: DecodedText[];
  attachments: Map<string, Blob>;
};

export const newTally = (): Tally => ({
  entries: new Map(),
  cutShort: 0,
  ranges: 0,
  remarks: new Set(),
  mails: [],
  decoded: [],
  attachments: new Map(),
});

export function addEntry(tally: Tally, seen: Entry): void {
  const entry = { ...seen, indicator: bare(withoutCredentials(seen.indicator)) };
  const key = keyOf(entry.indicator);
  const known = tally.entries.get(key);
  if ((known?.note?.length ?? 0) > LONGEST_MERGED_NOTE) entry.note = undefined;
  tally.entries.set(key, known ? merged(known, entry) : entry);
  if (tally.entries.size > MOST_ENTRIES) throw new TooManyError();
}

export function record(tally: Tally, indicator: Indicator, source: string, count = 1): void {
  const known = tally.entries.get(keyOf(indicator));
  if (known?.sources.includes(source)) known.count += count;
  else addEntry(tally, { indicator, count, sources: [source] });
}

export function recordDecoded(tally: Tally, source: string, { encoding, text, indicators }: Decoded): void {
  for (const indicator of indicators) record(tally, indicator, `${source} › ${encoding}`);
  const shown = excerptOf(text);
  if (tally.decoded.some((each) => each.text === shown)) return;
  const values = indicators.slice(0, MOST_DECODED).map((each) => formatIndicator(withoutCredentials(each)));
  if (tally.decoded.length < MOST_DECODED) tally.decoded.push({ source, encoding, text: shown, values });
  else tally.remarks.add(`Only the first ${MOST_DECODED} decoded texts are shown. The indicators of all are listed.`);
}

export function intakeOf({ name, entries, cutShort, ranges, remarks, mails, decoded, attachments }: Tally): Intake {
  const cut =
    cutShort === 1
      ? '1 value was cut short and is left out. Export or copy it in full.'
      : `${cutShort.toLocaleString('en')} values were cut short and are left out. Export or copy them in full.`;
  const range =
    ranges === 1
      ? '1 address range is listed by its first or last address only. The rest of the range is not checked or hunted.'
      : `${ranges.toLocaleString('en')} address ranges are listed by their first or last address only. The rest of each range is not checked or hunted.`;
  const all = [
    ...[...remarks].slice(0, MOST_REMARKS),
    remarks.size > MOST_REMARKS && `There are ${remarks.size - MOST_REMARKS} more remarks of this kind.`,
    cutShort > 0 && cut,
    ranges > 0 && range,
  ];
  return {
    name,
    entries: [...entries.values()],
    remarks: all.filter((remark) => remark !== false),
    mails,
    decoded,
    attachments,
  };
}
