// Remembers what the sources said when a value was cleared, and marks the note as fallen once they say something newer
// or worse.
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { baselineAfter, isClearing } from '@/lib/intel/clearing';
import { listingOf, noteOf, type Finding } from '@/lib/intel/findings';
import { keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { fallSchema, verdictSchema } from '@/lib/intel/schemas';
import { defineStore } from '@/lib/platform/storage/store';

/** `until` is the note's expiry, after which the record is of no use. */
const store = defineStore(
  'baselines',
  z.object({
    key: z.string(),
    until: z.number(),
    verdicts: z.record(z.string(), verdictSchema),
    fall: fallSchema.optional(),
  }),
);

async function judged(
  clearing: Finding,
  indicator: Indicator,
  findings: Finding[],
  isPrivate: boolean,
): Promise<Finding> {
  const { outcome, variant, relation } = clearing;
  if (outcome.state !== 'assessed') return clearing;
  // The date is part of the key, so clearing a value again starts afresh.
  const key = `${variant} ${listingOf(clearing)?.date} ${keyOf(withoutCredentials(indicator))}`;
  const before = await store.get(key).catch(() => undefined);
  const { verdicts, fall } = baselineAfter(clearing, findings, before);
  // Of all the values under a cleared range or domain, only those that a source has spoken of get a record.
  const known = Object.keys(before?.verdicts ?? {}).length - Number(!before && relation === 'exact');
  if (!isPrivate && (Object.keys(verdicts).length > known || fall !== before?.fall))
    await store.set(key, { key, until: noteOf(clearing)?.expires ?? 0, verdicts, fall }).catch(() => undefined);
  const { assessment } = outcome;
  const facts = { ...assessment.facts, note: { ...assessment.facts.note, fall } };
  return { ...clearing, outcome: { ...outcome, assessment: { ...assessment, facts } } };
}

export const hasClearing = (findings: readonly Finding[]): boolean =>
  findings.some((finding) => isClearing(finding, Date.now()));

export const withFalls = (indicator: Indicator, findings: Finding[], isPrivate = false): Promise<Finding[]> =>
  Promise.all(
    findings.map((each) => (isClearing(each, Date.now()) ? judged(each, indicator, findings, isPrivate) : each)),
  );

export async function forgetExpiredBaselines(): Promise<void> {
  for (const { key, until } of await store.values()) if (until < Date.now()) await store.delete(key);
}
