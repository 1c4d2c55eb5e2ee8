import type { Problem } from '@/lib/intel/problem';
import type { Question } from '@/lib/sources/threatbook/query';
import { call } from './ask';
import { dropJob, schedule, type AnalysisJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { LOOKUP_WAITS, waitAfter, waitAfterFailure } from '@/lib/platform/jobs/retry';
import { inBackground } from '@/lib/platform/gateway/queue';
import type { Payer } from '@/lib/platform/gateway/usage';

/** How long a failure stays, so that an open card can learn of it. A new lookup ignores it. */
const FAILURE_KEPT_MS = 120_000;

const dueAfter = (polls: number) => Date.now() + waitAfter(LOOKUP_WAITS, polls);

export async function followAnalysis(id: string, question: Question, payer: Payer): Promise<number> {
  const { connectionId, isPrivate } = payer;
  const since = Date.now();
  await schedule({ kind: 'analysis', id, question, connectionId, isPrivate, since, polls: 0, dueAt: dueAfter(0) });
  return since;
}

async function end(job: AnalysisJob, problem?: Problem): Promise<void> {
  await (problem ? schedule({ ...job, problem, dueAt: Date.now() + FAILURE_KEPT_MS }) : dropJob(job));
  announce('analysis');
}

export async function pollAnalysis(job: AnalysisJob): Promise<void> {
  if (job.problem) return dropJob(job);
  if (job.polls >= LOOKUP_WAITS.length) return end(job, { kind: 'analysis-overdue' });

  // The poll is counted before it is made, so that a worker that keeps being stopped still comes to an end.
  const next = { ...job, polls: job.polls + 1, dueAt: dueAfter(job.polls + 1) };
  await schedule(next);
  const called = await inBackground(() =>
    call(job.question, { ...job, cause: 'poll', isUrgent: false, evenIfCached: true }),
  );

  if (called.state === 'in-progress') return schedule({ ...next, dueAt: dueAfter(next.polls) });
  if (called.state !== 'not-checked') return end(job);
  const wait = waitAfterFailure(LOOKUP_WAITS, next.polls, called.problem);
  return wait === undefined ? end(job, called.problem) : schedule({ ...next, dueAt: Date.now() + wait });
}
