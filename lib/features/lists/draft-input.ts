// What a draft is made from. It is stored with the draft until the draft is checked, named or deleted.
import type { Entry } from './entry';
import type { Edit } from './store';

/** A file has neither `isRead` nor `error` while it waits to be read. `link` is the page that it was selected on. */
export type DraftFile = { id: string; name: string; link?: string; isRead?: boolean; error?: string };

export type DraftInput = {
  text: string;
  files: DraftFile[];
  /** False from a change of the text or the files until the rows have been made again. */
  isRead: boolean;
  /** Why no rows could be made. */
  error?: string;
  /** Whether the draft also holds rows from a page, a report or another list. */
  hasOtherRows?: boolean;
  /** The rows that the user removed, by key, with how often each had been seen by then. */
  removed: [key: string, count: number][];
  /** The notes of rows that have left the input. They come back with their rows. */
  orphanNotes: [key: string, note: string][];
  /** The notes that the input itself held when it was last read, so that one the user has edited is not added again. */
  importedNotes: [key: string, note: string][];
};

/** Rows that came from a page, a report or another list are stored like a file, under this id. */
export const OTHER_ROWS = 'other-rows';

/** Only where and how often a row was seen is stored there. Its note and its answers stay with the row itself. */
export const sightingOf = ({ indicator, count, sources, isLinkOnly, wasWithheld, link, imported }: Entry): Entry => ({
  indicator,
  count,
  sources,
  isLinkOnly,
  wasWithheld,
  link,
  imported,
});

export const isDraftInput = (input?: DraftInput): input is DraftInput =>
  typeof input?.text === 'string' &&
  [input.files, input.removed, input.orphanNotes, input.importedNotes].every(Array.isArray);

export async function inputOf(edit: Edit): Promise<DraftInput | undefined> {
  const input = await edit.get('input');
  return isDraftInput(input) ? input : undefined;
}

/** The draft's input, which is started here if the draft has none yet. The caller stores it. */
export async function openInput(edit: Edit): Promise<DraftInput> {
  const stored = await inputOf(edit);
  if (stored) return stored;
  const { list } = edit;
  const entries = [];
  for (const at of list.revisions.keys()) entries.push(...(await edit.read(at)).map(sightingOf));
  const hasOtherRows = entries.length > 0;
  if (hasOtherRows) edit.put('intake', { entries, remarks: list.remarks, decoded: list.decoded }, OTHER_ROWS);
  return { text: '', files: [], isRead: true, hasOtherRows, removed: [], orphanNotes: [], importedNotes: [] };
}

/** Makes a draft a saved list. Its rows stay, and the text and files that they came from are deleted. */
export async function closeDraft(edit: Edit): Promise<void> {
  if ((await inputOf(edit))?.isRead === false)
    throw new Error('New text or files are still being read into this list. Try again in a moment.');
  edit.list.isDraft = false;
  for (const kind of ['input', 'file', 'intake'] as const) edit.remove(kind);
}
