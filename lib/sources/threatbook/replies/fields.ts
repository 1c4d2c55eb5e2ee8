// The fields that only ThreatBook's replies have.
import type { Indicator } from '@/lib/finder';
import type { Assessment, Verdict } from '@/lib/intel/findings';
import { isObject, text } from '@/lib/sources/kit/fields';

/** An assessment without the time of the check. `hashes` are all the hashes of a file. */
export type Reading = Omit<Assessment, 'checkedAt'> & { hashes?: Indicator[] };

/** Reads `12/28` as 12 of 28 engines. */
export function parseRatio(ratio = ''): { flagged: number; total: number } | undefined {
  const [, flagged, total] = /^(\d+)\s*\/\s*([1-9]\d*)$/.exec(ratio) ?? [];
  return total ? { flagged: Number(flagged), total: Number(total) } : undefined;
}

const VERDICTS = new Map<string | undefined, Verdict>([
  ['malicious', 'malicious'],
  ['suspicious', 'suspicious'],
  ['unknown', 'unknown'],
  ['benign', 'benign'],
  ['clean', 'benign'],
]);

export const verdict = text.transform((word) => VERDICTS.get(word?.toLowerCase()));

/** The service puts some fields in `data` and some beside it, and its examples disagree on which. `data` wins. */
export function payload(body: unknown): Record<string, unknown> {
  if (!isObject(body)) return {};
  const inside = isObject(body.data) ? Object.entries(body.data).filter(([, value]) => value !== null) : [];
  return { ...body, ...Object.fromEntries(inside) };
}
