// Starts, pauses, resumes and cancels the checking of a list.
import { keyOf } from '@/lib/intel/indicator';
import { HOUR_MS } from '@/lib/intel/durations';
import { sourcesInUse } from '@/lib/lookup/known';
import { cancelJob, startJob } from '@/lib/platform/jobs/runner';
import { currentSetup } from '@/lib/platform/settings/setup';
import { applyChanges, changeList } from './changes';
import { isTicked, questionsOf } from './cost';
import { closeDraft } from './draft-input';
import { NOT_IN_PRIVATE } from './entry';
import { laneJobId, listJob, withListLock } from './job';
import { isUnderWay, LIST_DELETED, sourceOf, sumUp, type Choice, type Lane, type List, type Row } from './list';
import { forEachRow } from './resolve-rows';
import { withSecretsFlagged } from './row-status';
import { changeRows, editList, readList, type Edit } from './store';

/** No wait is set for longer, so one that is means that the clock has been put back. */
const LONGEST_WAIT_MS = HOUR_MS;

/** The jobs are stored first. One that finds no lane ends by itself, but a lane with no job would never move. */
const withJobs = (id: string, startTimes: Map<string, number | undefined>, change: (edit: Edit) => unknown) =>
  withListLock(id, async () => {
    for (const [source, at] of startTimes) await startJob(listJob, { id: laneJobId(id, source), state: 0, at });
    if (!(await changeList(id, change))) throw new Error(LIST_DELETED);
  });

/** The id of the connection of each source that has a key. */
async function connectionsInUse(): Promise<Map<string, string>> {
  const inUse = await sourcesInUse(await currentSetup());
  const keyed = inUse.flatMap(({ source, connection }) =>
    connection?.key ? [[source.id, connection.id] as const] : [],
  );
  if (!keyed.length) throw new Error('IOC Loupe has no key yet. Enter one in the settings.');
  return new Map(keyed);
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
    wanted.set(
      status.key,
      questionsOf(choice.scans ? withSecretsFlagged(status, settings) : status, choice).filter((question) =>
        connections.has(sourceOf(question)),
      ),
    ),
  );

  const sources = new Set([...wanted.values()].flat().map(sourceOf));
  await withJobs(id, new Map([...sources].map((source) => [source, undefined])), async (edit) => {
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
    const lanes = [...Map.groupBy(questions, sourceOf)].map(([source, { length }]): [string, Lane] => [
      source,
      { state: 'running', connectionId: connections.get(source) ?? '', total: length, done: 0, gapMs: 0 },
    ]);
    edit.list.run = { state: 'running', id: crypto.randomUUID(), total, done: 0, lanes: Object.fromEntries(lanes) };
    sumUp(edit.list.run);
  });
}

/** Only a wait that the source asked for still holds. */
const waitOf = ({ problem, waitsUntil = 0 }: Lane) =>
  problem?.kind === 'rate-limit' && waitsUntil > Date.now() && waitsUntil < Date.now() + LONGEST_WAIT_MS
    ? waitsUntil
    : undefined;

const lanesOf = (list: List | undefined, state: Lane['state'], only?: string) =>
  Object.entries((list && isUnderWay(list) && list.run?.lanes) || {}).filter(
    ([source, lane]) => lane.state === state && (only ?? source) === source,
  );

async function resume(id: string, only?: string): Promise<void> {
  const connections = await connectionsInUse();
  const paused = lanesOf(await readList(id), 'paused', only);
  const startTimes = new Map(paused.map(([source, lane]) => [source, waitOf(lane)]));
  await withJobs(id, startTimes, ({ list }) => {
    for (const [source, lane] of lanesOf(list, 'paused').filter(([each]) => startTimes.has(each))) {
      const problem = startTimes.get(source) ? lane.problem : undefined;
      Object.assign(lane, { state: 'running', connectionId: connections.get(source) ?? '', problem });
    }
    if (list.run) sumUp(list.run);
  });
}

/** With `source`, only that source is paused or resumed. */
export async function commandList(id: string, command: 'pause' | 'resume' | 'cancel', source?: string): Promise<void> {
  if (command === 'resume') return resume(id, source);
  await withListLock(id, async () => {
    let stopped: string[] = [];
    await editList(id, async (edit) => {
      const { run } = edit.list;
      if (!run || !isUnderWay(edit.list)) return;
      const running = lanesOf(edit.list, 'running', command === 'pause' ? source : undefined);
      stopped = running.map(([each]) => each);
      for (const [, lane] of running) lane.state = 'paused';
      if (command === 'cancel') run.state = 'cancelled';
      sumUp(run);
      if (command === 'cancel') await changeRows(edit, (row) => (row.pending ? { ...row, pending: undefined } : row));
    });
    for (const each of stopped) await cancelJob(listJob, laneJobId(id, each));
  });
}
