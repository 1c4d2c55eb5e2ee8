// Reads lists as format version 1 stored them.
import { z } from 'zod';
import { questionId } from '@/lib/intel/findings';
import { problemSchema } from '@/lib/intel/schemas';
import { evidenceFromFormat1, FORMAT_1_SERVICE, listingFromFormat1, questionFromFormat1 } from '@/lib/sources/format-1';

const TOPICS: Record<string, string> = { lookup: 'reputation', scan: 'url-scan', compromise: 'compromise' };

const oldRun = z.looseObject({ connectionId: z.string(), trouble: z.object({ problem: z.unknown() }).optional() });

export function listFromFormat1(stored: unknown): unknown {
  const { run, ...list } = z.looseObject({ run: oldRun.optional().catch(undefined) }).parse(stored);
  const lane = run && { ...run, state: run.state === 'cancelled' ? 'done' : run.state, problem: run.trouble?.problem };
  return { ...list, run: run && { ...run, lanes: { [FORMAT_1_SERVICE]: lane } } };
}

const oldFinding = z.looseObject({
  source: z.string(),
  service: z.string(),
  outcome: z.looseObject({ state: z.string(), problem: problemSchema.optional() }),
});
const oldRow = z.looseObject({
  findings: z.array(oldFinding).catch([]),
  hits: z.array(z.unknown()).catch([]),
  pending: z.array(z.string()).optional().catch(undefined),
});

/** An analysis that was under way shows this only if it is no longer followed and has brought no answer. */
function failureIn(finding: z.output<typeof oldFinding>) {
  const [question, { state, problem }] = [questionFromFormat1(finding), finding.outcome];
  if (!question || (!problem && state !== 'analysing')) return [];
  return { question: questionId(question), address: finding.service, problem: problem ?? { kind: 'analysis-overdue' } };
}

/** A block was a bare array of rows. */
export const blockFromFormat1 = (stored: unknown): unknown => ({
  rows: z
    .array(oldRow.optional().catch(undefined))
    .parse(stored)
    .filter((row) => row !== undefined)
    .map(({ findings, hits, pending, ...entry }) => ({
      ...entry,
      evidence: [
        ...findings.flatMap((each) => evidenceFromFormat1(each, each.service).slice(0, 1)),
        ...hits.flatMap(listingFromFormat1),
      ],
      failures: findings.flatMap(failureIn),
      pending: pending?.map((question) => question.replace(/^\w+/, (part) => `${FORMAT_1_SERVICE} ${TOPICS[part]}`)),
    })),
});
