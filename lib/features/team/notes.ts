// What the user can do with the team's notes. Every change gives back the change that undoes it.
import { z } from 'zod';
import { formatIndicator, readValue, type Indicator } from '@/lib/finder';
import { searchable } from '@/lib/intel/indicator';
import { forgetExpiredBaselines } from '@/lib/lookup/baselines';
import { resolve } from '@/lib/lookup/resolve';
import { currentSetup } from '@/lib/platform/settings/setup';
import { announceEntries } from '@/lib/sources/feeds/work';
import { checkedNote, MOST_NOTES, noteSchema, type Note } from '@/lib/sources/team/note';
import { readNotesFile } from '@/lib/sources/team/read-csv';
import { isInUse } from '@/lib/sources/team/source';
import { loadedNotes, OWN_NOTES, storeNotes, type HeldNote } from '@/lib/sources/team/store';
import { noteOf, type TeamNote } from '@/lib/intel/findings';

export const notesChangeSchema = z.object({
  put: z.array(noteSchema).max(MOST_NOTES),
  remove: z.array(z.string()).max(MOST_NOTES),
});
export type NotesChange = z.output<typeof notesChangeSchema>;

const clearedValues = (notes: readonly Note[]) =>
  notes.flatMap(
    ({ verdict, subject }) => (verdict === 'cleared' && !/^[\da-f.:]+\/\d+$/.test(subject) && readValue(subject)) || [],
  );

/** Reading a cleared value stores what the sources say of it now, which is what “newer or worse” is measured against. */
export async function afterNotesChange(notes: readonly Note[]): Promise<void> {
  await resolve(clearedValues(notes));
  announceEntries();
  await forgetExpiredBaselines();
}

async function applyChange(changeFor: (own: Note[]) => NotesChange): Promise<NotesChange> {
  let undo: NotesChange = { put: [], remove: [] };
  let added: Note[] = [];
  await storeNotes(OWN_NOTES, (own) => {
    const { put, remove } = changeFor(own);
    added = put.map((note) => checkedNote(note, Date.now()));
    const replaced = new Set([...remove, ...put.map(({ id }) => id)]);
    const kept = own.filter(({ id }) => !replaced.has(id));
    if (kept.length + added.length > MOST_NOTES)
      throw new Error(`Up to ${MOST_NOTES.toLocaleString('en')} notes can be kept. Delete some first.`);
    undo = { put: own.filter(({ id }) => replaced.has(id)), remove: put.map(({ id }) => id) };
    return [...kept, ...added];
  });
  await afterNotesChange(added);
  return undo;
}

export const changeNotes = (change: NotesChange): Promise<NotesChange> => applyChange(() => change);

/** An edit holds only the fields that the user changed, so it keeps what another tab has written meanwhile. */
export const editNote = (id: string, changes: Partial<Note>, emptied: (keyof Note)[]): Promise<NotesChange> =>
  applyChange((own) => {
    const note = own.find((each) => each.id === id);
    if (!note) throw new Error('This note has been deleted. Add it again to keep it.');
    return {
      put: [{ ...note, ...Object.fromEntries(emptied.map((name) => [name, undefined])), ...changes, id }],
      remove: [],
    };
  });

/** For a card, which may be in a page. It can only add a note, and never one that clears. */
export async function addNote(
  added: { indicator: Indicator; text: string; isMalicious: boolean },
  isPrivate: boolean,
): Promise<void> {
  if (isPrivate) throw new Error('A note is stored, so it cannot be added in a private window.');
  const { noteAuthor: author } = (await currentSetup()).settings;
  const verdict = added.isMalicious ? ('malicious' as const) : undefined;
  const note = {
    id: crypto.randomUUID(),
    subject: formatIndicator(added.indicator),
    verdict,
    text: added.text.trim(),
    ticket: '',
    author,
    date: Date.now(),
  };
  await changeNotes({ put: [note], remove: [] });
}

/** A row replaces a note that says the same of its value, and one that an earlier file of this name had on that value. */
export async function importNotes(file: string, text: string) {
  let result = { added: 0, remarks: Array<string>() };
  const sameness = ({ subject, text: words, ticket, author }: Note) => JSON.stringify([subject, words, ticket, author]);
  const undo = await applyChange((own) => {
    const { notes, remarks } = readNotesFile(text, OWN_NOTES, own, Date.now());
    const [subjects, contents] = [new Set(notes.map(({ subject }) => subject)), new Set(notes.map(sameness))];
    const replaced = own.filter(
      (note) => contents.has(sameness(note)) || (note.file === file && subjects.has(note.subject)),
    );
    result = { added: notes.length, remarks };
    return { put: notes.map((note) => ({ ...note, file })), remove: replaced.map(({ id }) => id) };
  });
  return { ...result, undo };
}

export type NoteRow = HeldNote & Pick<TeamNote, 'fall'> & { isShared: boolean };

/** The newest notes that hold the text. Searching for a value also finds the notes on its range or its parent domain. */
export async function searchNotes(text: string, most: number): Promise<{ total: number; rows: NoteRow[] }> {
  const [{ all }, setup] = await Promise.all([loadedNotes(), currentSetup()]);
  const notesOn = async (values: Indicator[]) =>
    (await resolve(values)).flatMap(({ findings }) => findings.flatMap((finding) => noteOf(finding) ?? []));
  const covering = new Set((await notesOn([readValue(text) ?? []].flat())).map(({ id }) => id));
  const wanted = searchable(text);
  const matches = all.filter(
    (note) =>
      isInUse(note, setup) &&
      (covering.has(note.id) ||
        [note.subject, note.verdict, note.text, note.ticket, note.author].join('\n').toLowerCase().includes(wanted)),
  );
  const shown = matches.toSorted((a, b) => b.date - a.date).slice(0, most);
  const falls = new Map(
    (await notesOn(clearedValues(shown))).flatMap(({ id, fall }) => (fall ? [[id, fall] as const] : [])),
  );
  return {
    total: matches.length,
    rows: shown.map((note) => ({ ...note, fall: falls.get(note.id), isShared: note.origin !== OWN_NOTES })),
  };
}

export const ownNotes = async (): Promise<Note[]> =>
  (await loadedNotes()).all.filter(({ origin }) => origin === OWN_NOTES);
