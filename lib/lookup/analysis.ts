// Polls for an answer that a source is still working on. Polls may spend quota, so they back off and end.
import { z } from 'zod';
import { questionId, type Evidence, type Question } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { indicatorSchema, questionSchema } from '@/lib/intel/schemas';
import { inBackground } from '@/lib/platform/gateway/queue';
import type { Job, JobKind } from '@/lib/platform/jobs/job';
import { cancelJob, jobsOf, startJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { privateStore, sessionStore } from '@/lib/platform/storage/session';
import { questionFromFormat1 } from '@/lib/sources/format-1';
import { ask } from './ask';

const FIRST_POLL_MS = 2000;
/** For this long, a surface that reads what is known also learns why an analysis brought no answer. */
const FAILURE_KEPT_MS = 120_000;

const analysisSchema = z.object({
  question: questionSchema,
  connectionId: z.string(),
  since: z.number(),
  upload: z.object({ fileId: z.string(), hashes: z.array(indicatorSchema), isPartial: z.boolean() }).optional(),
});
export type Analysis = z.output<typeof analysisSchema>;

/** With neither an answer nor a problem, the polls have run out. */
export type AnalysisEnd = Analysis & { isPrivate: boolean; evidence?: Evidence; problem?: Problem };
export type FailedAnalysis = Analysis & { problem: Problem; at: number };

const failures = {
  normal: sessionStore<FailedAnalysis[]>('failed-analyses'),
  private: privateStore<FailedAnalysis[]>('failed-analyses'),
};
const isRecent = ({ at }: FailedAnalysis) => Math.abs(Date.now() - at) < FAILURE_KEPT_MS;
const listeners: ((end: AnalysisEnd) => Promise<void>)[] = [];

/** The listener runs before the job is deleted, so it may hear of one end twice, but never misses one. */
export const onAnalysisEnd = (listener: (typeof listeners)[number]): void => void listeners.push(listener);

async function end(
  { state, isPrivate }: Job<Analysis>,
  { evidence, problem }: Pick<AnalysisEnd, 'evidence' | 'problem'>,
): Promise<'done'> {
  if (!evidence && !state.upload) {
    const failure = { ...state, problem: problem ?? { kind: 'analysis-overdue' as const }, at: Date.now() };
    await failures[isPrivate ? 'private' : 'normal'].update('all', (all = []) => [...all.filter(isRecent), failure]);
  }
  for (const listener of listeners) await listener({ ...state, isPrivate, evidence, problem });
  return 'done';
}

const polling = {
  state: analysisSchema,
  async step(job, signal) {
    const { question, connectionId, upload } = job.state;
    const intent = { cause: 'poll', isPrivate: job.isPrivate, again: true, connectionId, signal } as const;
    const asked = await inBackground(question.source, () => ask(question, intent, upload));
    if (asked.state === 'assessed') return end(job, asked);
    if (asked.state === 'withheld') return end(job, { problem: { kind: 'cancelled' } });
    return { retry: asked.state === 'failed' ? asked.problem : 'later' };
  },
  giveUp: (job, problem) => end(job, { problem }),
  onDone: () => announce('verdicts'),
} satisfies Partial<JobKind<Analysis>>;

const idOf = ({ question, connectionId, upload }: Analysis) =>
  upload?.fileId ?? `${connectionId} ${questionId(question)}`;

const format1 = z.object({
  kind: z.literal('analysis'),
  question: z.unknown(),
  connectionId: z.string(),
  since: z.number(),
  polls: z.number(),
  problem: z.undefined().optional(),
});

/** 12 polls in about 16 minutes. */
export const analysisJob: JobKind<Analysis> = {
  ...polling,
  name: 'analysis',
  backoff: [4, 8, 15, 30, 60, 60, 120, 120, 180, 180, 180],
  async fromFormat1(stored) {
    const { data: old } = format1.safeParse(stored);
    const question = questionFromFormat1(old?.question);
    const state = old && question && { question, connectionId: old.connectionId, since: old.since };
    return state && { id: idOf(state), state, tries: old.polls };
  },
};

/** 15 polls in about half an hour. */
export const uploadAnalysisJob: JobKind<Analysis> = {
  ...polling,
  name: 'upload-analysis',
  backoff: [4, 8, 15, 30, 30, 60, 60, 120, 120, 180, 300, 300, 300, 300],
};

export async function followAnalysis(
  analysis: Analysis,
  isPrivate: boolean,
  firstPollMs = FIRST_POLL_MS,
): Promise<void> {
  const kind = analysis.upload ? uploadAnalysisJob : analysisJob;
  await startJob(kind, { id: idOf(analysis), state: analysis, isPrivate, at: Date.now() + firstPollMs });
  announce('verdicts');
}

export async function stopFollowingUpload(fileId: string): Promise<void> {
  await cancelJob(uploadAnalysisJob, fileId);
  announce('verdicts');
}

/** The analyses that a normal or a private window may know of. */
export async function analysesUnderWay(isPrivate: boolean): Promise<Analysis[]> {
  const jobs = [...(await jobsOf(analysisJob)), ...(await jobsOf(uploadAnalysisJob))];
  return jobs.filter((job) => isPrivate || !job.isPrivate).map(({ state }) => state);
}

export async function failedAnalyses(isPrivate: boolean): Promise<FailedAnalysis[]> {
  const stores = isPrivate ? [failures.normal, failures.private] : [failures.normal];
  return (await Promise.all(stores.map((store) => store.get('all')))).flatMap((all = []) => all.filter(isRecent));
}

/** An upload's analysis answers its question for each of the file's hashes. */
export const questionsOf = ({ question, upload }: Analysis): Question[] =>
  upload ? upload.hashes.map((subject) => ({ ...question, subject })) : [question];
