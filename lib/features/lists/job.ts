// Works through a list's open questions. Each answer is stored with its rows at once, so a stop repeats none.
import { z } from 'zod';
import { failed, problemOf, questionId, type Evidence, type Outcome, type Question } from '@/lib/intel/findings';
import { isAboutOneQuestion, isTemporary, type Problem } from '@/lib/intel/problem';
import { analysesUnderWay } from '@/lib/lookup/analysis';
import { withEvidence } from '@/lib/lookup/evidence';
import { questionsAbout } from '@/lib/lookup/known';
import { askQuestion } from '@/lib/lookup/resolve';
import { inBackground } from '@/lib/platform/gateway/queue';
import type { JobKind, Next } from '@/lib/platform/jobs/job';
import { currentSetup } from '@/lib/platform/settings/setup';
import { REMOTE_SOURCES, remoteSource } from '@/lib/sources/registry';
import type { Row, Run } from './list';
import { forEachRow } from './resolve-rows';
import { changeRows, editList, readBlock, readList } from './store';

const AT_ONCE = 2;
/** A step ends after this long, which tells the runner that the job is getting on. */
const STEP_MS = 2000;
/** Each analysis is polled, and polls may spend quota, so only a few are left running at a time. */
const MOST_ANALYSES = 10;
const ANALYSIS_WAIT_MS = 2000;
/** After a rate limit, calls are spaced out. The gap doubles with each limit, and shrinks with each answer. */
const FIRST_GAP_MS = 250;
const LONGEST_GAP_MS = 15_000;
/** A value that the service fails on this often is given up, so that it cannot hold up the others. */
const MOST_SERVER_FAULTS = 3;

/** `blocks` hold all the rows that wait for the question. */
type Open = { id: string; question?: Question; blocks: Set<number>; faults: number };

/** Finding the open questions reads the whole list, so they are kept between steps. The next to ask is the last. */
const queues = new Map<string, { runId: string; open: Open[] }>();

async function openQuestions(listId: string, runId: string): Promise<Open[]> {
  const known = queues.get(listId);
  if (known?.runId === runId) return known.open;
  const byId = new Map<string, Open>();
  for (const block of (await readList(listId))?.revisions.keys() ?? []) {
    for (const { indicator, pending = [] } of await readBlock(listId, block)) {
      for (const id of pending) {
        const question = () =>
          REMOTE_SOURCES.flatMap((source) => questionsAbout(source, indicator)).find((each) => questionId(each) === id);
        if (!byId.has(id)) byId.set(id, { id, question: question(), blocks: new Set(), faults: 0 });
        byId.get(id)?.blocks.add(block);
      }
    }
  }
  const open = [...byId.values()].toReversed();
  queues.set(listId, { runId, open });
  return open;
}

type Result = { outcome: Outcome; answer?: Evidence; address: string };

function withResult(row: Row, question: string, { outcome, answer, address }: Result): Row {
  if (!row.pending?.includes(question)) return row;
  const pending = row.pending.filter((each) => each !== question);
  // An analysis shows this only if it ends with no answer.
  const problem = outcome.state === 'analysing' ? { kind: 'analysis-overdue' as const } : problemOf({ outcome });
  const others = row.failures?.filter((each) => each.question !== question) ?? [];
  return {
    ...row,
    pending: pending.length ? pending : undefined,
    evidence: answer ? withEvidence(row.evidence, [answer]) : row.evidence,
    failures: problem ? [...others, { question, address, problem }] : others,
  };
}

/** These are about one value, or may have been paid for. The row fails, and the question is not asked again. */
const failsTheRow = (problem: Problem, open: Open) =>
  isAboutOneQuestion(problem) ||
  problem.kind === 'timeout' ||
  (problem.kind === 'server-fault' && ++open.faults >= MOST_SERVER_FAULTS);

/** Asks one question, and takes it off the queue if it is done with. It gives a problem that the other rows would meet too. */
async function ask(
  listId: string,
  run: Run,
  queue: Open[],
  open: Open,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  const { question } = open;
  const result = await inBackground(async (): Promise<Result> => {
    const address = (question && remoteSource(question.source)?.connection(await currentSetup())?.address) ?? '';
    // It may have waited behind other work, and the user may have unticked its row meanwhile.
    if ((await readList(listId))?.run?.id !== run.id) return { outcome: failed({ kind: 'cancelled' }), address };
    if (!question) return { outcome: { state: 'held', hold: 'on-request' }, address };
    const connectionId = run.connections[question.source] ?? 'none';
    return { ...(await askQuestion(question, { cause: 'list', isPrivate: false, connectionId, signal })), address };
  });
  const problem = problemOf(result);
  if (problem?.kind === 'cancelled') return undefined;
  const isDone = !problem || failsTheRow(problem, open);
  await editList(listId, async (edit) => {
    const now = edit.list.run;
    if (now?.id !== run.id || now.state === 'cancelled') return;
    if (problem?.kind === 'rate-limit') now.gapMs = Math.min(LONGEST_GAP_MS, Math.max(FIRST_GAP_MS, run.gapMs * 2));
    else if (!problem) now.gapMs = now.gapMs > FIRST_GAP_MS / 5 ? now.gapMs * 0.9 : 0;
    if (!isDone) return;
    now.done++;
    if (now.state === 'running') now.problem = undefined;
    await changeRows(edit, (row) => withResult(row, open.id, result), open.blocks);
  });
  if (isDone) queue.splice(queue.lastIndexOf(open), 1);
  return problem && (!isDone || isTemporary(problem)) ? problem : undefined;
}

const changeRun = (listId: string, changes: Partial<Run>) =>
  editList(listId, ({ list }) => {
    if (list.run?.state === 'running') Object.assign(list.run, changes);
  });

const goOn = (done: number, inMs = 0): Next<number> => ({ next: done, at: Date.now() + inMs });

async function finish(listId: string, run: Run): Promise<Next<number>> {
  let isAnalysing = false;
  await forEachRow(
    listId,
    ({ findings }) => (isAnalysing ||= findings.some(({ outcome }) => outcome.state === 'analysing')),
  );
  if (isAnalysing) return goOn(run.done, ANALYSIS_WAIT_MS);
  await editList(listId, ({ list }) => {
    if (list.run?.id === run.id && list.run.state !== 'cancelled')
      list.run = { ...list.run, state: 'done', problem: undefined };
  });
  return goOn(run.done);
}

/** A run is stored after its job, so a step must not look in between. */
export const withListLock = async <Value>(id: string, work: () => Promise<Value>): Promise<Value> =>
  await navigator.locks.request(`list ${id}`, work);

/** The job's state is the number of questions that are done. */
export const listJob: JobKind<number> = {
  name: 'list',
  state: z.number(),
  backoff: [0.5, 1, 2, 4, 8],
  async step({ id, tries }, signal) {
    const endsAt = Date.now() + STEP_MS;
    let afterProgress = false;
    for (let isFirst = true; ; isFirst = false) {
      const run = (await withListLock(id, () => readList(id)))?.run;
      if (run?.state !== 'running' || signal.aborted) {
        queues.delete(id);
        return 'done';
      }
      const queue = await openQuestions(id, run.id);
      if (!queue.length) return finish(id, run);
      if (!isFirst && (run.gapMs || Date.now() > endsAt)) return goOn(run.done, run.gapMs);
      if ((await analysesUnderWay(false)).length >= MOST_ANALYSES) return goOn(run.done, ANALYSIS_WAIT_MS);
      // The first call shows what the plan lacks and whether the key is taken, so it goes alone. So does a retry.
      const isCareful = run.gapMs || !run.done || (tries > 1 && !afterProgress);
      const batch = queue.slice(isCareful ? -1 : -AT_ONCE).toReversed();
      const problems = (await Promise.all(batch.map((open) => ask(id, run, queue, open, signal)))).filter(
        (each) => each !== undefined,
      );
      const problem =
        problems.find((each) => !isTemporary(each)) ??
        problems.find(({ kind }) => kind === 'rate-limit') ??
        problems[0];
      if (problem) return { retry: problem, afterProgress };
      afterProgress = true;
    }
  },
  onRetry: async ({ id }, problem, waitsUntil) => void (await changeRun(id, { problem, waitsUntil })),
  async giveUp({ id }, problem) {
    await changeRun(id, { state: 'paused', problem, waitsUntil: undefined });
    return 'done';
  },
  async fromFormat1(stored) {
    const { data } = z.object({ kind: z.literal('list'), id: z.string() }).safeParse(stored);
    return data && { id: data.id, state: 0 };
  },
};
