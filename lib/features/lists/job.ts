// Works through a list's open questions to one source. Each answer is stored with its rows at once, so a stop repeats none.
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
import { FORMAT_1_SERVICE } from '@/lib/sources/format-1';
import { remoteSource } from '@/lib/sources/registry';
import { sourceOf, sumUp, type Lane, type Row } from './list';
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

/** A lane as it stood at the start of a turn. */
type Turn = { listId: string; source: string; runId: string; lane: Lane };

export const laneJobId = (listId: string, source: string): string => `${source} ${listId}`;
const placeOf = (jobId: string) => ({ source: sourceOf(jobId), listId: jobId.slice(jobId.indexOf(' ') + 1) });

async function openQuestions({ listId, source, runId }: Turn): Promise<Open[]> {
  const [known, asked, setup] = [queues.get(laneJobId(listId, source)), remoteSource(source), await currentSetup()];
  if (known?.runId === runId) return known.open;
  const byId = new Map<string, Open>();
  for (const block of (await readList(listId))?.revisions.keys() ?? []) {
    for (const { indicator, pending = [] } of await readBlock(listId, block)) {
      for (const id of pending.filter((each) => sourceOf(each) === source)) {
        const question = () => asked && questionsAbout(asked, indicator, setup).find((each) => questionId(each) === id);
        if (!byId.has(id)) byId.set(id, { id, question: question(), blocks: new Set(), faults: 0 });
        byId.get(id)?.blocks.add(block);
      }
    }
  }
  const open = [...byId.values()].toReversed();
  queues.set(laneJobId(listId, source), { runId, open });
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
async function ask(turn: Turn, queue: Open[], open: Open, signal: AbortSignal): Promise<Problem | undefined> {
  const [{ listId, source, runId, lane }, { question }] = [turn, open];
  const result = await inBackground(source, async (): Promise<Result> => {
    const address = remoteSource(source)?.connection(await currentSetup())?.address ?? '';
    // It may have waited behind other work, and the user may have unticked its row meanwhile.
    if ((await readList(listId))?.run?.id !== runId) return { outcome: failed({ kind: 'cancelled' }), address };
    if (!question) return { outcome: { state: 'held', hold: 'on-request' }, address };
    const { connectionId } = lane;
    return { ...(await askQuestion(question, { cause: 'list', isPrivate: false, connectionId, signal })), address };
  });
  const problem = problemOf(result);
  if (problem?.kind === 'cancelled') return undefined;
  const isDone = !problem || failsTheRow(problem, open);
  await editList(listId, async (edit) => {
    const { run } = edit.list;
    const now = run?.lanes[source];
    if (!now || run.id !== runId || run.state === 'cancelled') return;
    if (problem?.kind === 'rate-limit') now.gapMs = Math.min(LONGEST_GAP_MS, Math.max(FIRST_GAP_MS, lane.gapMs * 2));
    else if (!problem) now.gapMs = now.gapMs > FIRST_GAP_MS / 5 ? Math.round(now.gapMs * 0.9) : 0;
    if (!isDone) return;
    now.done++;
    if (now.state === 'running') now.problem = undefined;
    sumUp(run);
    await changeRows(edit, (row) => withResult(row, open.id, result), open.blocks);
  });
  if (isDone) queue.splice(queue.lastIndexOf(open), 1);
  return problem && (!isDone || isTemporary(problem)) ? problem : undefined;
}

async function changeLane(jobId: string, changes: Partial<Lane>, runId?: string): Promise<void> {
  const { listId, source } = placeOf(jobId);
  await editList(listId, ({ list: { run } }) => {
    const lane = run?.lanes[source];
    if (lane?.state !== 'running' || run?.state !== 'running' || (runId && run.id !== runId)) return;
    Object.assign(lane, changes);
    sumUp(run);
  });
}

const goOn = ({ done }: Lane, inMs = 0): Next<number> => ({ next: done, at: Date.now() + inMs });

async function finish({ listId, source, runId, lane }: Turn): Promise<Next<number>> {
  let isAnalysing = false;
  await forEachRow(
    listId,
    ({ findings }) =>
      (isAnalysing ||= findings.some((each) => each.source === source && each.outcome.state === 'analysing')),
  );
  if (isAnalysing) return goOn(lane, ANALYSIS_WAIT_MS);
  await changeLane(laneJobId(listId, source), { state: 'done', problem: undefined }, runId);
  return goOn(lane);
}

/** A run is stored after its jobs, so a step must not look in between. */
export const withListLock = async <Value>(id: string, work: () => Promise<Value>): Promise<Value> =>
  await navigator.locks.request(`list ${id}`, work);

/** The job's state is the number of questions that are done. */
export const listJob: JobKind<number> = {
  name: 'list',
  state: z.number(),
  backoff: [0.5, 1, 2, 4, 8],
  async step({ id, tries }, signal) {
    const [{ listId, source }, endsAt] = [placeOf(id), Date.now() + STEP_MS];
    let afterProgress = false;
    for (let isFirst = true; ; isFirst = false) {
      const run = (await withListLock(listId, () => readList(listId)))?.run;
      const lane = run?.lanes[source];
      if (run?.state !== 'running' || lane?.state !== 'running' || signal.aborted) {
        queues.delete(id);
        return 'done';
      }
      const turn = { listId, source, runId: run.id, lane };
      const queue = await openQuestions(turn);
      if (!queue.length) return finish(turn);
      if (!isFirst && (lane.gapMs || Date.now() > endsAt)) return goOn(lane, lane.gapMs);
      const analyses = (await analysesUnderWay(false)).filter(({ question }) => question.source === source);
      if (analyses.length >= MOST_ANALYSES) return goOn(lane, ANALYSIS_WAIT_MS);
      // The first call shows what the plan lacks and whether the key is taken, so it goes alone. So does a retry.
      const isCareful = lane.gapMs || !lane.done || (tries > 1 && !afterProgress);
      const batch = queue.slice(isCareful ? -1 : -AT_ONCE).toReversed();
      const problems = (await Promise.all(batch.map((open) => ask(turn, queue, open, signal)))).filter(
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
  onRetry: ({ id }, problem, waitsUntil) => changeLane(id, { problem, waitsUntil }),
  async giveUp({ id }, problem) {
    await changeLane(id, { state: 'paused', problem, waitsUntil: undefined });
    return 'done';
  },
  async fromFormat1(stored) {
    const { data } = z.object({ kind: z.literal('list'), id: z.string() }).safeParse(stored);
    return data && { id: laneJobId(data.id, FORMAT_1_SERVICE), state: 0 };
  },
};
