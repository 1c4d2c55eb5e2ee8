// The notes that were written in lists, for a value's card.
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import { keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { editList, readIndexedNotes, readLists, type Edit } from './store';

const MOST_SHOWN = 5;

let hasIndexedAll = false;

/** Writing a block indexes its notes. */
async function addIndex({ list, read, write }: Edit): Promise<void> {
  for (const at of list.revisions.keys()) {
    const rows = await read(at);
    if (rows.some(({ note }) => note)) write(at, rows);
  }
  list.hasNoteIndex = true;
}

/** The newest list comes first. */
export async function listNotesOn(indicator: Indicator, isPrivate: boolean): Promise<Answer['listNotes']> {
  if (!hasIndexedAll && !isPrivate) {
    for (const { id, hasNoteIndex } of await readLists()) if (!hasNoteIndex) await editList(id, addIndex);
    hasIndexedAll = true;
  }
  const keys = [keyOf(withoutCredentials(indicator)), indicator.value];
  const found = (await readIndexedNotes()).flatMap(({ id, notes }) =>
    notes.filter(([key]) => keys.includes(key)).map(([, text]) => ({ id, text })),
  );
  if (!found.length) return undefined;
  return (await readLists())
    .flatMap(({ id, name }) => found.filter((each) => each.id === id).map(({ text }) => ({ list: name, text })))
    .slice(0, MOST_SHOWN);
}
