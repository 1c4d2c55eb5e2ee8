// Adds a note, or edits one. This is the only place where a value can be cleared by hand.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Field } from '@/components/settings/fields';
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { dayOf } from '@/components/ui/words';
import type { NotesChange } from '@/lib/features/team/notes';
import { send } from '@/lib/platform/messages/send';
import { CLEARED_DAYS, LONGEST_NAME, LONGEST_TEXT, type Note } from '@/lib/sources/team/note';

export type Draft = Record<'subject' | 'verdict' | 'text' | 'ticket' | 'author' | 'expires', string>;

export const draftOf = ({
  subject = '',
  verdict,
  text = '',
  ticket = '',
  author = '',
  expires,
}: Partial<Note>): Draft => ({
  subject,
  verdict: verdict ?? '',
  text,
  ticket,
  author,
  expires: expires === undefined ? '' : dayOf(expires),
});

function fieldsOf({ verdict, expires, ...texts }: Draft) {
  const time = expires ? Date.parse(expires) : undefined;
  return { ...texts, verdict: (['malicious', 'cleared'] as const).find((each) => each === verdict), expires: time };
}

/** A new verdict or value is a new decision, so it is dated now. Other edits keep the date. */
function saveEdit(id: string, before: Draft, draft: Draft, renews: boolean): Promise<NotesChange> {
  const isChanged = (name: string) => before[name as keyof Draft] !== draft[name as keyof Draft];
  const fields = Object.entries(fieldsOf(draft)).filter(([name]) => isChanged(name));
  const isDecided = renews || ['subject', 'verdict'].some(isChanged);
  const emptied = (['verdict', 'expires'] as const).filter((name) => isChanged(name) && !draft[name]);
  return send({
    type: 'edit-note',
    id,
    changes: { ...Object.fromEntries(fields), ...(isDecided && { date: Date.now() }) },
    emptied,
  });
}

type Props = {
  draft: Draft;
  /** The note that is being edited, as it was. `renews` says that its “cleared” has fallen or expired. */
  edited?: { id: string; before: Draft; renews: boolean };
  onDraft: (draft: Draft) => void;
  onSaved: (undo: NotesChange) => void;
  onCancel: () => void;
};

export function NoteForm({ draft, edited, onDraft, onSaved, onCancel }: Props) {
  const { error, attempt } = useAttempt();
  const [isSaving, setSaving] = useState(false);
  const note = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (draft.subject && note.current?.focus()), [edited?.id]);
  const bound = (name: keyof Draft) => ({
    value: draft[name],
    autocomplete: 'off',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onDraft({ ...draft, [name]: currentTarget.value }),
  });
  async function save(): Promise<void> {
    const fields = fieldsOf(draft);
    const hasNewExpiry = draft.expires !== edited?.before.expires;
    if (hasNewExpiry && fields.expires !== undefined && fields.expires <= Date.now())
      throw new Error('The expiry must be a day in the future.');
    const put = [{ ...fields, id: crypto.randomUUID(), date: Date.now() }];
    onSaved(
      await (edited
        ? saveEdit(edited.id, edited.before, draft, edited.renews)
        : send({ type: 'change-notes', put, remove: [] })),
    );
    if (!edited) await send({ type: 'change-settings', changes: { noteAuthor: draft.author.slice(0, 120) } });
  }
  function submit(event: Event): void {
    event.preventDefault();
    setSaving(true);
    attempt(() => save().finally(() => setSaving(false)));
  }
  const isClearing = draft.verdict === 'cleared';
  const title = edited ? 'Edit a note' : isClearing ? 'Clear a value' : 'Add a note';
  return (
    <form class="panel stack note-form" onSubmit={submit}>
      <h2>{title}</h2>
      <div class="columns">
        <Field label="Value or range">
          {(control) => (
            <input
              {...control}
              {...bound('subject')}
              class="mono"
              placeholder="example.com or 198.51.100.0/24"
              spellcheck={false}
              required
            />
          )}
        </Field>
        <Field label="Verdict">
          {(control) => (
            <select {...control} {...bound('verdict')}>
              <option value="">None</option>
              <option value="malicious">Malicious</option>
              <option value="cleared">Cleared</option>
            </select>
          )}
        </Field>
        <Field label="Note">
          {(control) => <input {...control} {...bound('text')} ref={note} maxLength={LONGEST_TEXT} />}
        </Field>
        <Field label="Ticket">
          {(control) => <input {...control} {...bound('ticket')} maxLength={LONGEST_NAME} />}
        </Field>
        <Field label="Author">
          {(control) => <input {...control} {...bound('author')} maxLength={LONGEST_NAME} />}
        </Field>
        <Field label="Expires">{(control) => <input {...control} {...bound('expires')} type="date" />}</Field>
      </div>
      <div class="line">
        <button type="submit" class="primary" disabled={isSaving}>
          {edited?.renews && isClearing ? 'Clear it again' : edited ? 'Save' : isClearing ? 'Clear it' : 'Add note'}
        </button>
        {edited && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <span class="muted">
          {isClearing
            ? `The value will show as Cleared, which means harmless${draft.expires ? '' : `, for ${CLEARED_DAYS} days`}. That ends if a source reports something newer or worse. A domain includes its subdomains.`
            : 'A note on a domain also applies to its subdomains.'}
        </span>
      </div>
      <Failure error={error} />
    </form>
  );
}
