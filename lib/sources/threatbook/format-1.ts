// Reads the answers that format version 1 stored. They were named after this service's endpoints.
import { z } from 'zod';
import { noReport, type Evidence, type Question, type Topic } from '@/lib/intel/findings';
import { assessmentSchema, factsSchema, indicatorSchema, reasonSchema } from '@/lib/intel/schemas';
import { isLookupEndpoint, SOURCE_ID } from './endpoints';
import { sharedServiceBy } from './labels';

const TOPICS: Record<string, Topic> = { url: 'url-scan', compromise: 'compromise' };

const oldQuestion = z.object({
  source: z.string().refine(isLookupEndpoint),
  subject: indicatorSchema,
  relation: z.enum(['exact', 'host']).default('exact'),
  sandbox: z.string().optional(),
});

const oldAssessment = assessmentSchema
  .omit({ reasons: true })
  .extend({ evidence: z.array(reasonSchema), facts: factsSchema.extend({ flaw: factsSchema.shape.vulnerability }) })
  .transform(({ evidence, facts: { flaw, ...facts }, ...rest }) => ({
    ...rest,
    reasons: evidence,
    facts: { ...facts, vulnerability: flaw, sharedService: sharedServiceBy(rest.labels) },
  }));

const oldOutcome = z.union([
  z.object({ assessment: oldAssessment }).transform(({ assessment }) => assessment),
  z.object({ lastKnown: oldAssessment }).transform(({ lastKnown }) => lastKnown),
  z.object({ state: z.literal('no-report'), checkedAt: z.number() }).transform(({ checkedAt }) => noReport(checkedAt)),
]);

export function questionFromFormat1(stored: unknown): Question | undefined {
  const { data } = oldQuestion.safeParse(stored);
  if (!data) return undefined;
  const { source: endpoint, subject, relation, sandbox } = data;
  const topic = sandbox ? 'sandbox-run' : (TOPICS[endpoint] ?? 'reputation');
  return { source: SOURCE_ID, topic, subject, relation, ...(sandbox && { variant: sandbox }) };
}

/**
 * Gives the answers in an old finding: none if it had no answer, and otherwise the main one first. `isFallback` marks a
 * verdict that must not replace one from a better endpoint, since it may have been fetched only for its open ports.
 */
export function evidenceFromFormat1(
  finding: { source: string; outcome: unknown },
  address: string | undefined,
): (Evidence & { isFallback?: boolean })[] {
  const question = questionFromFormat1(finding);
  const { data } = oldOutcome.safeParse(finding.outcome);
  if (!question || !data) return [];
  const answer = { ...question, address, assessment: { ...data, endpoint: finding.source } };
  if (finding.source === 'community-ip')
    return [
      { ...answer, isFallback: true },
      { ...answer, topic: 'ports' },
    ];
  return finding.source === 'ip-v1' ? [answer, { ...answer, topic: 'ports' }] : [answer];
}
