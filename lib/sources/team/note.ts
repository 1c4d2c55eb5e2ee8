// A note of the team on a value, on a domain with its subdomains, or on a range.
import { getPublicSuffix } from 'tldts';
import { z } from 'zod';
import { formatIndicator, readValue, type Indicator } from '@/lib/finder';
import { isAddress, withoutCredentials } from '@/lib/intel/indicator';
import { firstAddressOf, formatRange, readRange, type Range } from '@/lib/intel/ranges';
import { DAY_MS } from '@/lib/intel/durations';
import { readNetworks } from '@/lib/platform/settings/networks';

export const TEAM_SOURCE = 'team';
export const CLEARED_DAYS = 90;
export const MOST_NOTES = 20_000;
export const LONGEST_TEXT = 2000;
export const LONGEST_NAME = 200;

const WIDEST_CLEARED = { 32: 16, 128: 48 };

export const noteSchema = z.object({
  id: z.string().max(100),
  /** A value or a range, as `readSubject` writes it. */
  subject: z.string().max(10_000),
  verdict: z.enum(['malicious', 'cleared']).optional(),
  text: z.string().max(LONGEST_TEXT),
  ticket: z.string().max(LONGEST_NAME),
  author: z.string().max(LONGEST_NAME),
  expires: z.number().optional(),
  /** When it was written or its verdict last changed. What a source reports after this is newer. */
  date: z.number(),
  /** The file that it was imported from. */
  file: z.string().optional(),
});
export type Note = z.output<typeof noteSchema>;

function subjectIn(typed: string): Indicator | Range | undefined {
  const text = typed.trim().replaceAll('[.]', '.');
  const isRange = /^[\d.]+(?:\s*[-/ ]\s*[\d.]+|\.\*)$|^[\da-f]*:[\da-f:.]*\s*[-/]/i.test(text);
  if (isRange) {
    const { values, faults } = readNetworks(text);
    const range = values.length === 1 && !faults.length ? readRange(values[0] ?? '') : undefined;
    return range && range.prefix === range.width ? readValue(firstAddressOf(range)) : range;
  }
  // An e-mail address would be read as its whole domain.
  const value = text.includes('@') && !text.includes('//') ? undefined : readValue(text);
  return value && (isAddress(value) && /\/\d+$/.test(text) ? undefined : withoutCredentials(value));
}

const isPublicSuffix = (name: string) => getPublicSuffix(name, { allowPrivateDomains: true }) === name;

/** Gives the subject as it is stored. It throws with the reason if it cannot be read, or is too wide to be cleared. */
function readSubject(typed: string, verdict?: Note['verdict']): string {
  const subject = subjectIn(typed);
  const quoted = `“${typed.trim().slice(0, 80)}”`;
  const name = subject
    ? 'type' in subject && subject.type === 'domain' && subject.value
    : typed
        .trim()
        .toLowerCase()
        .replace(/^\*?\./, '');
  if (verdict === 'cleared' && name && /^[\w.-]+$/.test(name) && isPublicSuffix(name) && (subject || name.length <= 6))
    throw new Error(`${quoted} is a public suffix, under which anyone can have a name. It cannot be cleared.`);
  if (!subject)
    throw new Error(`${quoted} is not a domain, IP address, URL, hash, CVE id or range such as 198.51.100.0/24.`);
  if ('type' in subject) return formatIndicator(subject);
  const widest = WIDEST_CLEARED[subject.width === 32 ? 32 : 128];
  if (verdict === 'cleared' && subject.prefix < widest)
    throw new Error(`${quoted} is too wide to be cleared. The widest range is /${widest}.`);
  return formatRange(subject);
}

/** Checks a note, and fills in what follows from it. A date in the future would keep “cleared” from ever falling. */
export function checkedNote(note: Note, now: number): Note {
  const date = Math.min(note.date, now);
  const expires = note.expires ?? (note.verdict === 'cleared' ? date + CLEARED_DAYS * DAY_MS : undefined);
  return { ...note, subject: readSubject(note.subject, note.verdict), date, expires };
}
