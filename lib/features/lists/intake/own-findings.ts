// The evidence in a row of our own JSON export. The file may have been edited, so nothing in it is trusted.
import { z } from 'zod';
import { readValue, type Indicator } from '@/lib/finder';
import type { Evidence } from '@/lib/intel/findings';
import { IMPORTED } from '@/lib/intel/imported';
import { hostOf, isUnder } from '@/lib/intel/indicator';
import { factsSchema, questionSchema, verdictSchema } from '@/lib/intel/schemas';
import { isThreat } from '@/lib/intel/verdict';

const MOST_FINDINGS = 20;
const MOST_LABELS = 30;
const short = z.string().transform((text) => text.slice(0, 120));
const time = z.string().transform(Date.parse).pipe(z.number().positive());

const findingSchema = z.object({
  source: short,
  topic: questionSchema.shape.topic.catch('reputation'),
  subject: z.string().optional(),
  verdict: verdictSchema,
  labels: z.array(short).catch([]),
  confidence: z.number().optional().catch(undefined),
  inbound_only: z.boolean().catch(false),
  vulnerability: factsSchema.shape.vulnerability.catch(undefined),
  checked_at: time,
});

const rowSchema = z.object({
  findings: z.array(findingSchema.optional().catch(undefined)).catch([]),
  network: short.optional().catch(undefined),
  country: short.optional().catch(undefined),
  registered_at: time.optional().catch(undefined),
});

/** A finding on any other value than the row's own, its host or a parent domain says nothing of the row. */
function relationOf(subject: Indicator, indicator: Indicator): Evidence['relation'] | undefined {
  const host = hostOf(indicator)?.value;
  if (subject.value === indicator.value) return 'exact';
  if (subject.value === host) return 'host';
  return host && subject.type === 'domain' && isUnder(host, subject.value) ? 'parent' : undefined;
}

/** `unreadable` counts the findings that were left out. */
export function importedFrom(row: object, indicator: Indicator): { imported: Evidence[]; unreadable: number } {
  const { findings, network: owner, country, registered_at: createdAt } = rowSchema.parse(row);
  const imported = findings.slice(0, MOST_FINDINGS).flatMap((finding): Evidence[] => {
    const subject = finding?.subject === undefined ? indicator : readValue(finding.subject);
    const relation = subject && relationOf(subject, indicator);
    if (!finding || !subject || !relation) return [];
    const { source: variant, topic, verdict, confidence, vulnerability } = finding;
    const labels = finding.labels.slice(0, MOST_LABELS);
    const assessment: Evidence['assessment'] = {
      verdict,
      labels: labels.map((text) => ({ text, kind: isThreat(verdict) ? verdict : 'neutral', expired: false })),
      reasons: confidence === undefined ? [] : [{ labels, confidence, expired: false }],
      direction: finding.inbound_only ? { inbound: verdict } : undefined,
      allowListed: false,
      facts: { vulnerability, network: owner || country ? { owner, country } : undefined, registration: { createdAt } },
      // An answer from the future could never be replaced by a newer one.
      checkedAt: Math.min(finding.checked_at, Date.now()),
    };
    return [{ source: IMPORTED, variant, topic, subject, relation, assessment }];
  });
  return { imported, unreadable: findings.length - imported.length };
}
