// Starts, pauses, resumes and cancels the checking of a list.
import { keyOf } from '@/lib/intel/indicator';
import { sourcesInUse } from '@/lib/lookup/known';
import { cancelJob, startJob } from '@/lib/platform/jobs/runner';
import { currentSetup, keyedConnection } from '@/lib/platform/settings/setup';
import { applyChanges, changeList } from './changes';
import { isTicked, questionsOf } from './cost';
import { closeDraft } from './draft-input';
import { NOT_IN_PRIVATE } from './entry';
import { listJob, withListLock } from './job';
import { isUnderWay, LIST_DELETED, type Choice, type Row, type Run } from './list';
import { forEachRow } from './resolve-rows';
import { withSecretsFlagged } from './row-status';
import { changeRows, editList, readList, type Edit } from './store';

/** No wait is set for longer, so one that is means that the clock has been put back. */
const LONGEST_WAIT_MS = 3_600_000;

/** The job is stored first. One that finds no run ends by itself, but a run with no job would never move. */
const withJob = (id: string, change: (edit: Edit) => unknown, at?: number) =>
  withListLock(id, async () => {
    await startJob(listJob, { id, state: 0, at });
    if (!(await changeList(id, change))) throw new Error(LIST_DELETED);
  });

async function connectionsInUse(): Promise<Run['connections']> {
  await keyedConnection();
  const inUse = await sourcesInUse(await currentSetup());
  return Object.fromEntries(
    inUse.flatMap(({ source, connection }) => (connection ? [[source.id, connection.id]] : [])),
  );
}

/**
 * Says which rows may be sent: those that the Check button named, less any that another tab has unticked since.
 * A request that names no rows means every ticked row.
 */
async function takeChosen(edit: Edit): Promise<(key: string, row: Row) => boolean> {
  const [ticks = new Map(), chosen] = [await edit.get('ticks'), await edit.get('chosen')];
  const keys = chosen && new Set(chosen);
  edit.remove('chosen');
  return (key, row) => (keys?.has(key) ?? true) && isTicked({ key, row }, ticks);
}

const ALREADY_RUNNING = 'This list is being checked already.';

/** `most` is the number of calls that the user was shown. */
export async function checkList(
  { id, choice, most }: { id: string; choice: Choice; most: number },
  isPrivate: boolean,
): Promise<void> {
  if (isPrivate) throw new Error(NOT_IN_PRIVATE);
  const [connections, { settings, policy }] = await Promise.all([connectionsInUse(), currentSetup()]);
  if (choice.scans && policy.forbidUrlScans) throw new Error('Your organisation’s policy forbids URL scans.');
  await applyChanges(id);
  // Starting the job anew would cut short a wait that the service has asked for.
  if ((await readList(id))?.run?.state === 'running') throw new Error(ALREADY_RUNNING);
  const wanted = new Map<string, string[]>();
  await forEachRow(id, (status) =>
    wanted.set(status.key, questionsOf(choice.scans ? withSecretsFlagged(status, settings) : status, choice)),
  );

  await withJob(id, async (edit) => {
    if (isUnderWay(edit.list)) throw new Error(ALREADY_RUNNING);
    await closeDraft(edit);
    const isChosen = await takeChosen(edit);
    const questions = new Set<string>();
    await changeRows(edit, (row) => {
      const key = keyOf(row.indicator);
      const pending = (isChosen(key, row) && wanted.get(key)) || [];
      for (const question of pending) questions.add(question);
      return pending.length ? { ...row, pending } : row;
    });
    const total = questions.size;
    if (total > most) throw new Error(`This would now take ${total} lookups, not ${most}. Nothing was sent.`);
    if (total > (policy.listBudget ?? total))
      throw new Error(
        `Your organisation’s policy allows ${policy.listBudget} lookups in one run, and this needs ${total}. Untick some rows.`,
      );
    edit.list.run = { state: 'running', id: crypto.randomUUID(), connections, total, done: 0, gapMs: 0 };
  });
}

async function resume(id: string): Promise<void> {
  const connections = await connectionsInUse();
  const { state, problem, waitsUntil = 0 } = (await readList(id))?.run ?? {};
  if (state === 'running') return;
  // Only a wait that the service asked for still holds.
  const waits = problem?.kind === 'rate-limit' && waitsUntil > Date.now() && waitsUntil < Date.now() + LONGEST_WAIT_MS;
  function change({ list }: Edit): void {
    if (list.run?.state === 'paused')
      list.run = { ...list.run, state: 'running', connections, problem: waits ? problem : undefined };
  }
  await withJob(id, change, waits ? waitsUntil : undefined);
}

export async function commandList(id: string, command: 'pause' | 'resume' | 'cancel'): Promise<void> {
  if (command === 'resume') return resume(id);
  await withListLock(id, async () => {
    await editList(id, async (edit) => {
      const { run } = edit.list;
      if (!run || !isUnderWay(edit.list)) return;
      run.state = command === 'pause' ? 'paused' : 'cancelled';
      if (command === 'cancel') await changeRows(edit, (row) => (row.pending ? { ...row, pending: undefined } : row));
    });
    await cancelJob(listJob, id);
  });
}
