// What a reader makes of a list, and how one written value becomes an entry.
import { readValue, type Indicator } from '@/lib/finder';
import { isAddress, withoutCredentials } from '@/lib/intel/indicator';
import { readRange, type Range } from '@/lib/intel/ranges';
import { readNetworks } from '@/lib/platform/settings/networks';
import type { Judgement } from '../contents';
import { readObservable } from '../package/values';
import type { Copy } from './state';

/** Without a verdict, the entry has the list's. */
export type Entry = Partial<Judgement> & { value: Indicator | Range };

/** A line or an item that gave no entry, and why. */
export type Skipped = 'unreadable' | 'patterns';

export type Reading = Pick<Copy, 'title' | 'carries' | 'isExactOnly' | 'leastWaitMs' | 'usualWaitMs'> & {
  entries: Iterable<Entry | Skipped>;
};

const LONGEST_VALUE = 8192;
const ADDRESS_AND_MORE = /^[\d.]{7,15}(?:-[\d.]+|\/[\d.]+)$|^[\da-f]*:[\da-f:]+[-/][\da-f:]+$/i;

/**
 * Reads text that is exactly one value or range. It never widens: an e-mail address is not its domain, and a range that
 * cannot be read is not its first address.
 */
export function valuesOf(written: string): (Indicator | Range)[] {
  if (written.length > LONGEST_VALUE || written.includes('\uFFFD')) return [];
  const text = written.trim().replaceAll('[.]', '.');
  const range = readRange(text);
  if (range) return [range];
  if (ADDRESS_AND_MORE.test(text)) {
    const { values, faults } = readNetworks(text);
    return faults.length ? [] : values.flatMap((each) => readRange(each) ?? []);
  }
  const value = text.includes('://')
    ? (readObservable('url', text) ?? readValue(text))
    : text.includes('@')
      ? undefined
      : readValue(text);
  const isCutRange = value && isAddress(value) && text.includes('/') && !text.includes('://');
  return value && !isCutRange ? [withoutCredentials(value)] : [];
}

export function entriesOf(written: unknown, judgement?: Partial<Judgement>): (Entry | Skipped)[] {
  const values = typeof written === 'string' ? valuesOf(written) : [];
  return values.length ? values.map((value) => ({ ...judgement, value })) : ['unreadable'];
}
