// Takes a card's value to the clipboard, into a ticket, a list, a note or a watch, and says how that went.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { WATCH_DAYS } from '@/lib/features/watches/limits';
import { copyAnswer, copyValue, type TicketForm } from './ticket';
import type { Lookup } from './use-answer';

type NoteProps = {
  label: string;
  placeholder: string;
  /** The user has asked for this field, so it takes the focus. */
  isWanted?: boolean;
  onSave: (note: string) => Promise<boolean>;
  onLeave: (note: string) => void;
};

function NoteForm({ label, placeholder, isWanted, onSave, onLeave }: NoteProps) {
  // In a page, the field's own key and input events are held back, so it is read only when the note is saved.
  const field = useRef<HTMLInputElement>(null);
  const saved = useRef<string>(undefined);
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const note = field.current?.value.trim();
    if (!note) return;
    saved.current = note;
    if (!(await onSave(note))) saved.current = undefined;
  }
  // A half-typed note is saved when the card or its page goes away.
  useLayoutEffect(() => {
    const input = field.current;
    if (isWanted) input?.focus({ preventScroll: true });
    function leave(): void {
      const note = input?.value.trim();
      if (note && note !== saved.current) onLeave(note);
    }
    const onPageHide = ({ isTrusted }: Event) => isTrusted && leave();
    addEventListener('pagehide', onPageHide);
    return () => {
      removeEventListener('pagehide', onPageHide);
      leave();
    };
  }, []);
  return (
    <form class="note" onSubmit={submit}>
      <input ref={field} aria-label={label} placeholder={placeholder} maxLength={2000} autocomplete="off" />
      <button type="submit">Save</button>
    </form>
  );
}

export function useHandOff({ answer, gather, addNote, watch }: Lookup, indicator: Indicator | undefined) {
  const [status, setStatus] = useState('');
  /** The field that is open: a note for the list's row, or a note for the team. */
  const [field, setField] = useState<'list' | 'note' | 'malicious'>();
  function end(words: string, next?: typeof field): true {
    setStatus(words);
    setField(next);
    return true;
  }
  const add = async (value: Indicator, note?: string) =>
    (await gather(value, note)) &&
    (note === undefined ? end('Added to your list.', 'list') : end('Added to your list, with the note.'));
  const note = async (value: Indicator, text: string) =>
    (await addNote(value, text, field === 'malicious')) && end('Saved in your team’s notes.');
  async function startWatch(value: Indicator): Promise<void> {
    const budget = await watch(value);
    if (budget !== undefined)
      end(
        `Watched for ${WATCH_DAYS} days. It is looked up once a day, and all watches together spend up to ${budget} lookups a day.`,
      );
  }
  return {
    copyValue: (defanged: boolean) => void (indicator && copyValue(indicator, defanged).then(setStatus)),
    copyTicket: (form?: TicketForm, defanged?: boolean) =>
      void (answer && copyAnswer(answer, form, defanged).then(setStatus)),
    add: () => void (field === 'list' || (indicator && add(indicator))),
    note: (isMalicious: boolean) =>
      end(isMalicious ? 'Why is it malicious?' : 'A note for your team:', isMalicious ? 'malicious' : 'note'),
    watch: () => void (indicator && startWatch(indicator)),
    say: setStatus,
    outcome: indicator && (
      <div class="outcome" hidden={!status}>
        <p role="status">{status}</p>
        {field === 'list' && (
          <NoteForm
            label="Note"
            placeholder="Note (optional)"
            onSave={(text) => add(indicator, text)}
            onLeave={(text) => void gather(indicator, text)}
          />
        )}
        {field && field !== 'list' && (
          <NoteForm
            key={field}
            label="Team note"
            placeholder="Blocked, INC-4411"
            isWanted
            onSave={(text) => note(indicator, text)}
            // A note that was not confirmed is kept, but gives no verdict.
            onLeave={(text) => void addNote(indicator, text, false)}
          />
        )}
      </div>
    ),
  };
}

export type HandOff = ReturnType<typeof useHandOff>;
