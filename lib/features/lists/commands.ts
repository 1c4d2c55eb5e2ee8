// Starts, pauses, resumes and cancels the checking of a list.
import { changeList } from './changes';
import { isTicked, questionsOf } from './cost';
import { closeDraft } from './draft-input';
import { NOT_IN_PRIVATE } from './entry';
import { isUnderWay, LIST_DELETED, type Choice, type Row } from './list';
import { rowStatusOf, withSecretsFlagged, type RowStatus } from './row-status';
import { changeRows, editList, type Edit } from './store';
import { schedule } from '@/lib/platform/jobs/runner';
import { currentSetup, keyedConnection } from '@/lib/platform/settings/setup';
import { readUsage } from '@/lib/platform/gateway/usage';
import { withListLock } from './job';

/** The job is stored first. One that finds no run drops itself, but a run with no job would never move. */
const withJob = (id: string, edit: () => Promise<unknown>) =>
  withListLock(id, async () => {
    await schedule({ kind: 'list', id, isPrivate: false, dueAt: Date.now() });
    if (!(await edit())) throw new Error(LIST_DELETED);
  });

/**
 * Says which rows may be sent: those that the Check button named, less any that another tab has unticked since.
 * A request that names no rows means every ticked row.
 */
async function takeChosen(edit: Edit): Promise<(rowStatus: RowStatus) => boolean> {
  const [ticks = new Map(), chosen] = [await edit.get('ticks'), await edit.get('chosen')];
  const keys = chosen && new Set(chosen);
  edit.remove('chosen');
  return (rowStatus) => (keys?.has(rowStatus.key) ?? true) && isTicked(rowStatus, ticks);
}

export async function checkList(
  { id, choice, most }: { id: string; choice: Choice; most: number },
  isPrivate: boolean,
): Promise<void> {
  if (isPrivate) throw new Error(NOT_IN_PRIVATE);
  const { id: connectionId, address } = await keyedConnection();
  const [{ settings, policy }, { lacks }] = await Promise.all([currentSetup(), readUsage(connectionId)]);
  if (choice.scans && policy.forbidUrlScans) throw new Error('Your organisation’s policy forbids URL scans.');
  const questions = new Set<string>();

  function queue(row: Row, isChosen: (rowStatus: RowStatus) => boolean): Row {
    const plain = rowStatusOf(row, { settings, address, lacks });
    const rowStatus = choice.scans ? withSecretsFlagged(plain, settings) : plain;
    const pending = isChosen(rowStatus) ? questionsOf(rowStatus, choice) : [];
    for (const question of pending) questions.add(question);
    return pending.length ? { ...row, pending } : row;
  }
  await withJob(id, () =>
    changeList(id, async (edit) => {
      if (isUnderWay(edit.list)) throw new Error('This list is being checked already.');
      await closeDraft(edit);
      const isChosen = await takeChosen(edit);
      await changeRows(edit, (row) => queue(row, isChosen));
      const total = questions.size;
      if (total > most) throw new Error(`This would now take ${total} lookups, not ${most}. Nothing was sent.`);
      if (total > (policy.listBudget ?? total))
        throw new Error(
          `Your organisation’s policy allows ${policy.listBudget} lookups in one run, and this needs ${total}. Untick some rows.`,
        );
      const pace = { gapMs: 0, waitsUntil: 0, strikes: 0 };
      edit.list.run = { state: 'running', id: crypto.randomUUID(), connectionId, total, done: 0, ...pace };
    }),
  );
}

async function resume(id: string): Promise<void> {
  const { id: connectionId } = await keyedConnection();
  await withJob(id, () =>
    changeList(id, ({ list }) => {
      if (list.run?.state !== 'paused') return;
      // Only a wait that the service asked for still holds.
      const waitsUntil = list.run.trouble?.problem.kind === 'rate-limit' ? list.run.waitsUntil : 0;
      const trouble = waitsUntil ? list.run.trouble : undefined;
      list.run = { ...list.run, state: 'running', connectionId, strikes: 0, waitsUntil, trouble };
    }),
  );
}

export async function commandList(id: string, command: 'pause' | 'resume' | 'cancel'): Promise<void> {
  if (command === 'resume') return resume(id);
  await editList(id, async (edit) => {
    const { run } = edit.list;
    if (!run || !isUnderWay(edit.list)) return;
    run.state = command === 'pause' ? 'paused' : 'cancelled';
    if (command === 'cancel') await changeRows(edit, (row) => (row.pending ? { ...row, pending: undefined } : row));
  });
}
