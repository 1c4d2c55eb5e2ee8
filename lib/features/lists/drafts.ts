// Makes a draft's rows from its text and files, and keeps the ticks, notes and removals that the user has made.
import { keyOf } from '@/lib/intel/indicator';
import { applyChanges, changeList, setTicks } from './changes';
import { inputOf, OTHER_ROWS, type DraftFile, type DraftInput } from './draft-input';
import { mergeEntries, MOST_DECODED, MOST_MAILS, type Entry, type Intake } from './entry';
import type { Row } from './list';
import { LONGEST_SAMPLE, PASTED_TEXT, pastedName, setUniqueName, updateSample } from './naming';
import { joinNotes } from './notes';
import type { Input, Read, Reading } from './reading';
import { readDraftFile, readDraftInput, writeRows, type Edit } from './store';

/** Replaces the rows, and gives what the input must remember for the next time. */
async function replaceRows(edit: Edit, input: DraftInput, entries: readonly Entry[]): Promise<Partial<DraftInput>> {
  const old = new Map<string, Row>();
  for (const at of edit.list.revisions.keys())
    for (const row of await edit.read(at)) old.set(keyOf(row.indicator), row);
  const [removals, imported, notes] = [
    new Map(input.removed),
    new Map(input.importedNotes),
    new Map(input.orphanNotes),
  ];
  for (const [key, { note }] of old) if (note) notes.set(key, note);
  const ticks = await edit.get('ticks');
  const next: Pick<DraftInput, 'removed' | 'importedNotes'> = { removed: [], importedNotes: [] };
  const [rows, formerLinks]: [Row[], string[]] = [[], []];

  for (const entry of entries) {
    const key = keyOf(entry.indicator);
    if (entry.note) next.importedNotes.push([key, entry.note]);
    // A removed row comes back only when the user enters its value once more.
    if (entry.count <= (removals.get(key) ?? -1)) {
      next.removed.push([key, entry.count]);
      continue;
    }
    const before = old.get(key);
    if (before?.isLinkOnly && !entry.isLinkOnly && !ticks?.has(key)) formerLinks.push(key);
    const note = joinNotes(notes.get(key), entry.note === imported.get(key) ? undefined : entry.note);
    notes.delete(key);
    rows.push(
      before || note !== entry.note ? { ...before, ...entry, note, imported: entry.imported, link: entry.link } : entry,
    );
  }
  // These were shown unticked because they were only link targets. More input must not tick them.
  await setTicks(edit, formerLinks, false);
  await writeRows(edit, rows);
  edit.list.size = rows.length;
  return { ...next, orphanNotes: [...notes] };
}

async function describe(edit: Edit, { text, files, hasOtherRows }: DraftInput, given?: string): Promise<void> {
  const { list } = edit;
  const named = files.filter(({ name }) => name !== PASTED_TEXT);
  const file = named.find(({ isRead }) => isRead) ?? (text.trim() ? undefined : named[0]);
  if (!hasOtherRows) await setUniqueName(edit, given ?? file?.name ?? pastedName(list.createdAt));
  await updateSample(edit);
  list.sample ||= (text.trim() || (files[0]?.name ?? '')).slice(0, LONGEST_SAMPLE);
}

function storeAttachments(edit: Edit, intake?: Intake): void {
  for (const [sha256, blob] of intake?.attachments ?? []) edit.put('attachment', blob, sha256);
}

const attachmentsOf = ({ mails = [] }: Pick<Intake, 'mails'>) =>
  mails.flatMap((mail) => mail.attachments.map(({ sha256 }) => sha256));

/** Gives the list the mails and decoded texts of its input, and deletes the attachments of mails that have left it. */
function showDetails(edit: Edit, intakes: Intake[]): void {
  const { list } = edit;
  const mails = intakes.flatMap((intake) => intake.mails ?? []);
  const kept = new Set(attachmentsOf({ mails }));
  for (const sha256 of attachmentsOf(list)) if (!kept.has(sha256)) edit.remove('attachment', sha256);
  list.mails = mails.slice(0, MOST_MAILS);
  if (mails.length > MOST_MAILS)
    list.remarks.push(`Only the first ${MOST_MAILS} e-mails have a summary. All of them were read.`);
  list.decoded = intakes.flatMap(({ decoded = [] }) => decoded).slice(0, MOST_DECODED);
}

/** Stores what has been read. The rows are made only if no newer input has come in the meantime. */
async function store(edit: Edit, text: string, fromText: Reading, fromFiles: Map<string, Reading>): Promise<void> {
  const input = await inputOf(edit);
  if (!input) return;
  for (const file of input.files) {
    const reading = fromFiles.get(file.id);
    if (!reading) continue;
    Object.assign(file, { isRead: Boolean(reading.intake), error: reading.error });
    if (file.link) for (const entry of reading.intake?.entries ?? []) entry.link = file.link;
    if (reading.intake) edit.put('intake', { ...reading.intake, attachments: undefined }, file.id);
    storeAttachments(edit, reading.intake);
    edit.remove('file', file.id);
  }
  if (input.text !== text || input.files.some(isWaiting)) return edit.put('input', input);

  const parts = [await edit.get('intake', OTHER_ROWS), fromText.intake];
  for (const { id } of input.files) parts.push(fromFiles.get(id)?.intake ?? (await edit.get('intake', id)));
  const intakes = parts.filter((part): part is Intake => Array.isArray(part?.entries));
  let { error } = fromText;
  let entries = intakes[0]?.entries ?? [];
  try {
    if (intakes.length > 1) entries = mergeEntries(intakes.flatMap((intake) => intake.entries));
  } catch (failure) {
    error = failure instanceof Error ? failure.message : String(failure);
  }
  const remembered = error ? {} : await replaceRows(edit, input, entries);
  edit.list.remarks = [...new Set(intakes.flatMap(({ remarks }) => remarks))];
  storeAttachments(edit, fromText.intake);
  showDetails(edit, intakes);
  edit.put('input', { ...input, ...remembered, isRead: true, error });
  await describe(edit, input, intakes[0]?.name);
}

const isWaiting = ({ isRead, error }: DraftFile) => !isRead && !error;

/**
 * Reads whatever is new in the draft's input. Each file is read only once, and only its indicators are kept.
 * `dropped` holds the files that this tab still has at hand, by id.
 */
export async function readDraft(
  id: string,
  read: (input: Input) => Promise<Read>,
  dropped: ReadonlyMap<string, File> = new Map(),
): Promise<void> {
  await applyChanges(id);
  const input = await readDraftInput(id);
  if (!input || input.isRead) return;
  const fromFiles = new Map<string, Reading>();
  const files = new Map<string, File>();
  for (const { id: fileId, name } of input.files.filter(isWaiting)) {
    const file = dropped.get(fileId) ?? (await readDraftFile(id, fileId));
    if (file) files.set(fileId, file);
    else fromFiles.set(fileId, { error: `The tab was closed or reloaded before ${name} was read. Choose it again.` });
  }
  const result = await read({ text: input.text, source: 'pasted', files: [...files.values()] });
  for (const [at, fileId] of [...files.keys()].entries()) fromFiles.set(fileId, result.files[at] ?? {});
  await changeList(id, (edit) => store(edit, input.text, result, fromFiles));
}
