// What the user can do to a list, short of checking it.
import { keyOf } from '@/lib/intel/indicator';
import { DAY_MS } from '@/lib/intel/durations';
import { applyChanges, changeList, setTicks } from './changes';
import { closeDraft, inputOf, openInput, OTHER_ROWS, sightingOf } from './draft-input';
import { merged, mergeEntries, MOST_ENTRIES, TooManyError, type Entry, type Intake } from './entry';
import { isUnderWay, LIST_DELETED, type List } from './list';
import { blankList, setUniqueName, updateSample } from './naming';
import {
  changeRows,
  deleteList,
  editList,
  gatheringId,
  gatherInto,
  listsWithChanges,
  readList,
  readLists,
  writeRows,
  type Edit,
} from './store';

const DRAFT_KEPT_MS = DAY_MS;

/** "8 of 8 lookups done" no longer describes a list that has gained or lost rows. */
function forgetEndedRun(list: List): void {
  if (!isUnderWay(list)) delete list.run;
}

async function add(edit: Edit, entries: readonly Entry[]): Promise<void> {
  const { list, read } = edit;
  const left = new Map(entries.map((entry) => [keyOf(entry.indicator), entry]));
  await changeRows(edit, (row) => {
    const more = left.get(keyOf(row.indicator));
    return more && left.delete(keyOf(row.indicator)) ? merged(row, more) : row;
  });
  list.size += left.size;
  if (list.size > MOST_ENTRIES) throw new TooManyError();
  if (left.size) {
    const last = Math.max(0, list.revisions.length - 1);
    await writeRows(edit, [...(await read(last)), ...left.values()], last);
    forgetEndedRun(list);
  }
  await updateSample(edit);
}

export async function createDraft(name: string, { entries, remarks, decoded }: Intake): Promise<string> {
  const blank = { ...blankList(), remarks, decoded };
  await editList(blank.id, (edit) => setUniqueName(edit, name).then(() => add(edit, entries)), blank);
  return blank.id;
}

/** Makes a draft of a file, which is read when the workbench opens the draft. */
export async function createUnreadDraft(name: string, file: File, link?: string): Promise<string> {
  const blank = { ...blankList(), name };
  async function start(edit: Edit): Promise<void> {
    const id = crypto.randomUUID();
    edit.put('file', file, id);
    edit.put('input', { ...(await openInput(edit)), files: [{ id, name, link }], isRead: false });
  }
  await editList(blank.id, start, blank);
  return blank.id;
}

export async function addEntries(id: string, entries: readonly Entry[]): Promise<void> {
  const list = await changeList(id, async (edit) => {
    edit.list.isKept = true;
    await add(edit, entries);
    const input = await inputOf(edit);
    if (!input) return;
    // A draft's rows are made again when its text or files change, and these must then still be among them.
    const earlier = (await edit.get('intake', OTHER_ROWS)) ?? { entries: [], remarks: [] };
    edit.put(
      'intake',
      { ...earlier, entries: mergeEntries([...earlier.entries, ...entries.map(sightingOf)]) },
      OTHER_ROWS,
    );
    edit.put('input', { ...input, hasOtherRows: true });
  });
  if (!list) throw new Error(LIST_DELETED);
}

/** Adds to the list that is being gathered, and begins one if there is none. */
export async function gatherEntry(entry: Entry): Promise<void> {
  await navigator.locks.request('gathering', async () => {
    const current = await readList((await gatheringId()) ?? '');
    const blank = { ...blankList(current?.id), isDraft: false };
    async function gather(edit: Edit): Promise<void> {
      if (edit.list === blank) await setUniqueName(edit, `Gathered on ${new Date().toISOString().slice(0, 10)}`);
      await add(edit, [entry]);
    }
    await changeList(blank.id, gather, blank);
    if (!current) await gatherInto(blank.id);
  });
}

export const keepList = (id: string, name?: string): Promise<unknown> =>
  changeList(id, (edit) => {
    edit.list.name = name?.trim() || edit.list.name;
    return closeDraft(edit);
  });

export const removeRows = (id: string, keys: ReadonlySet<string>): Promise<unknown> =>
  changeList(id, async (edit) => {
    if (isUnderWay(edit.list)) throw new Error('Rows cannot be removed while the list is being checked. Cancel first.');
    const removed: [string, number][] = [];
    await changeRows(edit, (row) => {
      const key = keyOf(row.indicator);
      if (!keys.has(key)) return row;
      removed.push([key, row.count]);
      return undefined;
    });
    forgetEndedRun(edit.list);
    await updateSample(edit);
    const input = await inputOf(edit);
    if (input) edit.put('input', { ...input, removed: [...input.removed, ...removed] });
    // If more text or another file brings a removed value back into a draft, it comes back unticked.
    if (edit.list.isDraft) await setTicks(edit, [...keys], false);
  });

/** Applies what closed tabs left in the log, deletes old drafts, and gives a sample to lists that have none. */
export async function tidyLists(): Promise<void> {
  for (const id of await listsWithChanges()) await applyChanges(id);
  for (const { id, isDraft, isKept, createdAt, changedAt = createdAt, size, sample } of await readLists()) {
    if (isDraft && !isKept && Date.now() - changedAt > DRAFT_KEPT_MS) await deleteList(id);
    else if (size && sample === undefined) await editList(id, updateSample);
  }
}
