import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Subscriptions } from '@/components/feeds/subscriptions';
import { download } from '@/components/ui/download';
import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { useKeptState } from '@/components/ui/use-kept-state';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import type { Status } from '@/lib/features/settings/status';
import { notesCsv } from '@/lib/features/team/export';
import type { NoteRow, NotesChange } from '@/lib/features/team/notes';
import { messageOf, send } from '@/lib/platform/messages/send';
import { textOf } from '@/lib/platform/text';
import { draftOf, NoteForm, type Draft } from './note-form';
import { hasExpired, NotesTable } from './notes-table';
import '@/components/report/report.css';
import './team.css';

const PAGE = 100;
const LARGEST_FILE_BYTES = 20e6;

type Editing = { draft: Draft; edited?: { id: string; before: Draft; renews: boolean } };
/** What was just done, and the change that takes it back. */
type Done = { words: string; remarks?: string[]; undo?: NotesChange };

async function importFile(file: File): Promise<Done> {
  try {
    if (file.size > LARGEST_FILE_BYTES) throw new Error('It is larger than 20 MB.');
    const content = textOf(new Uint8Array(await file.arrayBuffer()));
    if (content.startsWith('PK\x03\x04')) throw new Error('It is a workbook. Save it as CSV.');
    const { added, remarks, undo } = await send({ type: 'import-notes', name: file.name, content });
    return { words: `Imported ${counted(added, 'note')} from ${file.name}.`, remarks, undo: added ? undo : undefined };
  } catch (error) {
    throw new Error(`${file.name} was not imported. ${messageOf(error)}`, { cause: error });
  }
}

function Notes({ status: { settings, policy }, toClear }: { status: Status; toClear: string }) {
  const blank = (author = settings.noteAuthor): Editing => ({ draft: draftOf({ author }) });
  // A half-written note outlasts a reload.
  const [editing, setEditing] = useKeptState<Editing>(
    'note',
    toClear ? { draft: draftOf({ subject: toClear, verdict: 'cleared', author: settings.noteAuthor }) } : blank(),
  );
  const [view, setView] = useKeptState('notes', { text: '', most: PAGE });
  const [done, setDone] = useState<Done>();
  const notes = useReply(() => send({ type: 'notes', ...view }), [view], ['verdicts', 'settings', 'erased']);
  const { error, attempt } = useAttempt();
  const act = (work: () => Promise<Done>) => attempt(async () => setDone(await work()));
  const { total = 0, rows = [] } = notes.value ?? {};

  function onSaved(undo: NotesChange): void {
    setDone({ words: `Saved the note on ${editing.draft.subject.trim()}.`, undo });
    setEditing(blank(editing.edited ? undefined : editing.draft.author));
  }
  function onEdit(row: NoteRow): void {
    const before = draftOf(row);
    const renews = row.verdict === 'cleared' && (Boolean(row.fall) || hasExpired(row));
    setEditing({ draft: renews ? { ...before, expires: '' } : before, edited: { id: row.id, before, renews } });
  }
  const onDelete = ({ id, subject }: NoteRow) =>
    act(async () => ({
      words: `Deleted the note on ${subject}.`,
      undo: await send({ type: 'change-notes', put: [], remove: [id] }),
    }));
  function onPick(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) act(() => importFile(file));
    input.value = '';
  }
  async function exportNotes(): Promise<Done> {
    const own = await send({ type: 'own-notes' });
    download('Team notes', 'csv', 'text/csv', notesCsv(own));
    return { words: `Exported ${counted(own.length, 'note')}. Notes from shared files are not included.` };
  }
  const undo = done?.undo;
  return (
    <>
      <NoteForm
        {...editing}
        onDraft={(draft) => setEditing({ ...editing, draft })}
        onSaved={onSaved}
        onCancel={() => setEditing(blank())}
      />
      <section class="panel stack history team" aria-label="Team notes">
        <div class="line">
          <h2>{notes.value ? counted(total, 'note') : 'Notes'}</h2>
          <input
            type="search"
            aria-label="Search the notes"
            placeholder="A value, a ticket or a word"
            value={view.text}
            onInput={({ currentTarget }) => setView({ text: currentTarget.value, most: PAGE })}
          />
          <label class="picker">
            Import notes
            <input type="file" title="" onChange={({ currentTarget }) => onPick(currentTarget)} />
          </label>
          <button type="button" onClick={() => act(exportNotes)}>
            Export notes
          </button>
        </div>
        <div class="done" role="status" hidden={!done}>
          <p>
            {done?.words}{' '}
            {undo && (
              <button
                type="button"
                class="link"
                onClick={() => act(() => send({ type: 'change-notes', ...undo }).then(() => ({ words: 'Undone.' })))}
              >
                Undo
              </button>
            )}
          </p>
          {done?.remarks?.map((remark) => (
            <p key={remark} class="muted">
              {remark}
            </p>
          ))}
        </div>
        <Failure error={error ?? notes.error} />
        {notes.value && !total && (
          <p class="empty">
            {view.text
              ? 'No note matches.'
              : 'No notes yet. A note comes back on its value’s card, so the next shift does not start again.'}
          </p>
        )}
        {total > 0 && <NotesTable {...{ rows, onEdit, onDelete }} />}
        {rows.length < total && (
          <button type="button" class="link" onClick={() => setView({ ...view, most: view.most + 4 * PAGE })}>
            Show more
          </button>
        )}
      </section>
      <Subscriptions isNotes isLocked={policy.lockSubscriptions} />
    </>
  );
}

/** `toClear` is a value that a card has sent here, because only this page can clear it. */
export function TeamView({ toClear }: { toClear: string }) {
  const { value, error } = useReply(() => send({ type: 'status' }));
  return value ? <Notes status={value} toClear={toClear} /> : error ? <Failure error={error} /> : <Loading />;
}
