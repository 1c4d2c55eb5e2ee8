// What is taken in, whatever it came from.
import type { MailSummary } from '@/lib/features/documents/mail/summary';
import type { Indicator } from '@/lib/finder';
import type { Evidence } from '@/lib/intel/findings';
import { withImported } from '@/lib/intel/imported';
import { keyOf } from '@/lib/intel/indicator';
import { joinNotes } from './notes';

export const MOST_BYTES = 50 * 1024 * 1024;
export const MOST_ENTRIES = 100_000;
/** How many summaries of mails, and how many decoded texts, a list shows. */
export const MOST_MAILS = 20;
export const MOST_DECODED = 20;
export const MOST_SOURCES = 5;

/** One distinct indicator. `sources` say where it was seen: a file's name, a page's host, a part of an e-mail. */
export type Entry = {
  indicator: Indicator;
  count: number;
  sources: string[];
  isLinkOnly?: boolean;
  /** The colleague who exported it counts it among their own domains or networks. */
  wasWithheld?: boolean;
  note?: string;
  /** The page where it was seen. */
  link?: string;
  /** What a colleague's export says of it. */
  imported?: Evidence[];
};

/** Text that was encoded, and the values in it. */
export type DecodedText = { source: string; encoding: string; text: string; values: string[] };

export type Intake = {
  /** The name of the list that was exported as this file. */
  name?: string;
  entries: Entry[];
  /** Sentences for the user about what was left out or read in a special way. */
  remarks: string[];
  mails?: MailSummary[];
  decoded?: DecodedText[];
  /** The attachments that the mails name, by SHA-256. */
  attachments?: Map<string, Blob>;
};

export const NOT_IN_PRIVATE = 'A list is stored, so it cannot be made in a private window. Use a normal one.';

export const TOO_MANY = `A list holds up to ${MOST_ENTRIES.toLocaleString('en')} distinct indicators, and this has more. Split it.`;

export class TooManyError extends Error {
  constructor() {
    super(TOO_MANY);
  }
}

/** Two sightings of one indicator as one. */
export function merged<Known extends Entry>(known: Known, more: Entry): Known {
  return {
    ...known,
    count: known.count + more.count,
    sources: [...new Set([...known.sources, ...more.sources])].slice(0, MOST_SOURCES),
    isLinkOnly: known.isLinkOnly && more.isLinkOnly,
    wasWithheld: known.wasWithheld ?? more.wasWithheld,
    note: joinNotes(known.note, more.note),
    link: known.link ?? more.link,
    imported: withImported(known.imported, more.imported),
  };
}

export function mergeEntries(entries: Iterable<Entry>): Entry[] {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const key = keyOf(entry.indicator);
    const known = byKey.get(key);
    byKey.set(key, known ? merged(known, entry) : entry);
    if (byKey.size > MOST_ENTRIES) throw new TooManyError();
  }
  return [...byKey.values()];
}
