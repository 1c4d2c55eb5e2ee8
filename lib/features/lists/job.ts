// Works through a list's open questions. Each answer is stored with its rows at once, so a stop repeats none.
import { partOf, withFinding, type Row, type Run } from './list';
import { afterCall } from './pace';
import { asksFor } from './row-status';
import { changeRows, editList, readBlock, readList } from './store';
import { isAnswer } from '@/lib/lookup/freshness';
import { assessmentOf, type Finding } from '@/lib/intel/findings';
import { dropJob, schedule, storedJobs, type ListJob } from '@/lib/platform/jobs/runner';
import { askFor } from '@/lib/lookup/resolve';
import { inBackground, keepAlive } from '@/lib/platform/gateway/queue';
import { currentSetup } from '@/lib/platform/settings/setup';
import { surveyList } from './resolve-rows';

const AT_ONCE = 2;
/** A longer wait is left to the job's timer and alarm. */
const LONGEST_NAP_MS = 15_000;
/** Each analysis is polled, and polls may spend quota, so only a few are left running at a time. */
const MOST_ANALYSES = 10;
/** No wait is set for longer, so one that is means that the clock has been put back. */
const LONGEST_WAIT_MS = 3_600_000;
const ANALYSIS_WAIT_MS = 2000;

/** `row` is any one of the rows that wait for it, and `blocks` hold them all. */
type Open = { question: string; row: Row; blocks: Set<number>; tries: number };

export const withListLock = async (id: string, change: () => Promise<void>): Promise<void> =>
  void (await navigator.locks.request(`list ${id}`, change));

const nap = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function openQuestions(id: string): Promise<Open[]> {
  const open = new Map<string, Open>();
  for (const at of (await readList(id))?.revisions.keys() ?? []) {
    for (const row of await readBlock(id, at)) {
      for (const question of row.pending ?? []) {
        if (!open.has(question)) open.set(question, { question, row, blocks: new Set(), tries: 0 });
        open.get(question)?.blocks.add(at);
      }
    }
  }
  return [...open.values()];
}

function answered(row: Row, question: string, finding: Finding, service: string): Row {
  if (!row.pending?.includes(question)) return row;
  const rest = row.pending.filter((each) => each !== question);
  const done = { ...row, pending: rest.length ? rest : undefined };
  const { source, outcome } = finding;
  // Whether a value is internal is judged afresh each time that the row is shown.
  if (outcome.state === 'withheld') return done;
  const before = row.findings?.find((each) => each.service === service && partOf(each.source) === partOf(source));
  const lastKnown = before && assessmentOf(before.outcome);
  const relation = row.indicator.type === 'url' && source !== 'url' ? 'host' : 'exact';
  return withFinding(done, {
    ...finding,
    relation,
    service,
    outcome: isAnswer(outcome) ? outcome : { ...outcome, lastKnown },
  });
}

/** Says whether the question is done with. */
async function ask(id: string, run: Run, open: Open): Promise<boolean> {
  const [first, ...fallbacks] = asksFor(open.row, open.question);
  if (!first) throw new Error('A list’s question has no row.');
  const asked = await inBackground(async () => {
    // It may have waited behind other work.
    const [{ connection }, now] = await Promise.all([currentSetup(), readList(id)]);
    if (now?.run?.id !== run.id || now.run.state !== 'running') return undefined;
    const changed: Finding = { ...first, outcome: { state: 'not-checked', problem: { kind: 'connection-changed' } } };
    const finding = connection?.id === run.connectionId ? await askFor(first, 'list', fallbacks) : changed;
    return { finding, service: connection?.address ?? '' };
  });
  let isSettled = false;
  if (!asked) return false;
  await editList(id, async (edit) => {
    const { list } = edit;
    if (list.run?.id !== run.id || list.run.state === 'cancelled') return;
    ({ run: list.run, isSettled } = afterCall(list.run, asked.finding, ++open.tries));
    if (isSettled)
      await changeRows(edit, (row) => answered(row, open.question, asked.finding, asked.service), open.blocks);
  });
  return isSettled;
}

const analysesUnderWay = async () =>
  (await storedJobs(false)).filter((job) => job.kind === 'analysis' && !job.problem).length;

/** Goes on for as long as it can, and gives the time at which to go on again. */
async function work(id: string, runId: string): Promise<number> {
  // The next question is the last, so that taking it is quick.
  const queue = (await openQuestions(id)).toReversed();
  while (queue.length) {
    const run = (await readList(id))?.run;
    if (run?.id !== runId || run.state !== 'running') return Date.now();
    const wait = run.waitsUntil - Date.now() > LONGEST_WAIT_MS ? 0 : run.waitsUntil - Date.now();
    if (wait > LONGEST_NAP_MS) return run.waitsUntil;
    if (wait > 0 || (await analysesUnderWay()) >= MOST_ANALYSES) {
      await nap(wait > 0 ? wait : ANALYSIS_WAIT_MS);
      continue;
    }
    // The first call shows what the plan lacks and whether the key is taken, so it goes alone.
    const batch = queue.splice(run.gapMs || run.strikes || !run.done ? -1 : -AT_ONCE).toReversed();
    const settled = await Promise.all(batch.map((open) => ask(id, run, open)));
    queue.push(...batch.filter((_, at) => !settled[at]).toReversed());
  }
  if (await surveyList(id)) return Date.now() + ANALYSIS_WAIT_MS;
  await editList(id, ({ list }) => {
    if (list.run?.id === runId && list.run.state !== 'cancelled')
      list.run = { ...list.run, state: 'done', trouble: undefined };
  });
  return Date.now();
}

export async function advanceList(job: ListJob): Promise<void> {
  const release = keepAlive();
  try {
    // With a full disk this fails, before a call is paid for whose answer could not be kept.
    await schedule(job);
    const run = (await readList(job.id))?.run;
    const dueAt = run?.state === 'running' ? await work(job.id, run.id) : Date.now();
    await withListLock(job.id, async () => {
      const now = (await readList(job.id))?.run;
      if (now?.state !== 'running') return dropJob(job);
      await schedule({ ...job, dueAt: now.id === run?.id ? dueAt : Date.now() });
    });
  } finally {
    release();
  }
}
