// Ticks and keystrokes on their way into a list.
//
// A tab can be closed or reloaded at any moment, and an edit that must first read the list would then be lost. So each
// change is first appended to a log, which needs no reading. Whoever opens or edits the list next applies the log in
// order and empties it. A change names only the rows or the text that it touches, so two tabs never undo each other.
import { keyOf } from '@/lib/intel/indicator';
import { inputOf, openInput } from './draft-input';
import { isUnderWay, sourceOf, sumUp, type List, type Row } from './list';
import { blankList } from './naming';
import { mergeEdit, NOTE_SEPARATOR, type TextEdit } from './notes';
import { changeRows, deleteList, editList, readList, readLog, type Edit } from './store';

const MOST_TABS = 20;

export type InputChange =
  ({ kind: 'text' } & TextEdit) | { kind: 'add-file'; id: string; name: string } | { kind: 'remove-file'; id: string };

export type Change =
  /** Starts a draft. `previous` is the list that was on screen, whose unticked rows stay unticked. */
  | { kind: 'start'; previous?: string }
  | { kind: 'ticks'; keys: string[]; isTicked: boolean }
  /** `block` is where the row was last seen. */
  | ({ kind: 'note'; key: string; block: number } & TextEdit)
  | InputChange;

/** Takes rows out of the run that is under way, so that they are not sent. */
async function leaveOutOfRun(edit: Edit, keys: ReadonlySet<string>): Promise<void> {
  const { run } = edit.list;
  const questions = new Set<string>();
  let hasChanged = false;
  await changeRows(edit, (row) => {
    if (row.pending && keys.has(keyOf(row.indicator))) {
      hasChanged = true;
      return { ...row, pending: undefined };
    }
    for (const question of row.pending ?? []) questions.add(question);
    return row;
  });
  if (!run || !hasChanged) return;
  const open = Map.groupBy(questions, sourceOf);
  for (const [source, lane] of Object.entries(run.lanes)) lane.total = lane.done + (open.get(source)?.length ?? 0);
  // The worker holds the open questions in memory, and reads them again when the run has a new id.
  run.id = crypto.randomUUID();
  sumUp(run);
}

export async function setTicks(edit: Edit, keys: readonly string[], isTicked: boolean): Promise<void> {
  if (!keys.length) return;
  const ticks = new Map(await edit.get('ticks'));
  for (const key of keys) ticks.set(key, isTicked);
  edit.put('ticks', ticks);
  edit.list.ticksRevision = (edit.list.ticksRevision ?? 0) + 1;
  if (!isTicked && isUnderWay(edit.list)) await leaveOutOfRun(edit, new Set(keys));
}

async function editNote(edit: Edit, change: Extract<Change, { kind: 'note' }>): Promise<void> {
  const edited = (note = '') => mergeEdit(note, change, NOTE_SEPARATOR);
  let isFound = false;
  function update(row: Row): Row {
    if (keyOf(row.indicator) !== change.key) return row;
    isFound = true;
    return { ...row, note: edited(row.note) || undefined };
  }
  edit.list.isKept = true;
  await changeRows(edit, update, [change.block]);
  if (!isFound) await changeRows(edit, update);
  const input = isFound ? undefined : await inputOf(edit);
  if (!input) return;
  const notes = new Map(input.orphanNotes);
  edit.put('input', { ...input, orphanNotes: [...notes.set(change.key, edited(notes.get(change.key)))] });
}

async function editInput(edit: Edit, change: InputChange): Promise<void> {
  // Another tab has just checked or named the draft. The tab that made this change starts a new draft with it.
  if (!edit.list.isDraft) return edit.remove('file');
  const input = await openInput(edit);
  if (change.kind === 'text') input.text = mergeEdit(input.text, change, '\n');
  else if (change.kind === 'add-file') input.files.push({ id: change.id, name: change.name });
  else {
    input.files = input.files.filter(({ id }) => id !== change.id);
    edit.remove('file', change.id);
    edit.remove('intake', change.id);
  }
  edit.put('input', { ...input, isRead: false, error: undefined });
  edit.list.sample ||= undefined;
}

async function apply(edit: Edit, change: Change): Promise<void> {
  edit.list.changedAt = Date.now();
  switch (change?.kind) {
    case 'start': {
      const ticks = change.previous ? [...(await edit.ticksOf(change.previous))] : [];
      const unticked = ticks.flatMap(([key, isTicked]) => (isTicked ? [] : key));
      return setTicks(edit, unticked, false);
    }
    case 'ticks':
      return setTicks(edit, change.keys, change.isTicked);
    case 'note':
      return editNote(edit, change);
    case 'text':
    case 'add-file':
    case 'remove-file':
      return editInput(edit, change);
  }
}

/** A closing tab cannot know which of its changes were stored, so one may reach the log twice. It is applied once. */
async function applyLog(edit: Edit): Promise<void> {
  const log = await edit.takeLog();
  if (!log.length) return;
  const applied = new Map(await edit.get('applied'));
  for (const { tab, time, change } of log) {
    if (time <= (applied.get(tab) ?? 0)) continue;
    applied.set(tab, time);
    await apply(edit, change);
  }
  edit.put('applied', [...applied].toSorted((a, b) => b[1] - a[1]).slice(0, MOST_TABS));
}

/** Like `editList`, but the list is first brought up to date with the user's logged changes. */
export const changeList = (id: string, change: (edit: Edit) => unknown, blank?: List): Promise<List | undefined> =>
  editList(
    id,
    async (edit) => {
      await applyLog(edit);
      await change(edit);
    },
    blank,
  );

/** Applies the list's logged changes, if it has any. */
export async function applyChanges(id: string): Promise<void> {
  const log = await readLog(id);
  if (!log.length) return;
  const blank = log[0]?.change?.kind === 'start' ? blankList(id) : undefined;
  // A change that was made just after the list was deleted must not stay behind.
  if (!blank && !(await readList(id))) await deleteList(id);
  else await changeList(id, () => undefined, blank);
}
