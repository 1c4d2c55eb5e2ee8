// Takes a card's value to the clipboard, into a ticket or into the list that is being gathered, and says how that went.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { copyAnswer, copyValue, type TicketForm } from './ticket';
import type { Lookup } from './use-answer';

type NoteProps = { onSave: (note: string) => Promise<boolean>; onLeave: (note: string) => void };

function NoteForm({ onSave, onLeave }: NoteProps) {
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
      <input ref={field} aria-label="Note" placeholder="Note (optional)" maxLength={2000} autocomplete="off" />
      <button type="submit">Save</button>
    </form>
  );
}

export function useHandOff({ answer, gather }: Lookup, indicator: Indicator | undefined) {
  const [status, setStatus] = useState('');
  const [listed, setListed] = useState<'added' | 'noted'>();
  async function add(note?: string): Promise<boolean> {
    const isAdded = indicator !== undefined && (await gather(indicator, note));
    if (!isAdded) return false;
    setListed(note === undefined ? 'added' : 'noted');
    setStatus(note === undefined ? 'Added to your list.' : 'Added to your list, with the note.');
    return true;
  }
  return {
    copyValue: (defanged: boolean) => void (indicator && copyValue(indicator, defanged).then(setStatus)),
    copyTicket: (form?: TicketForm, defanged?: boolean) =>
      void (answer && copyAnswer(answer, form, defanged).then(setStatus)),
    add: () => void (listed === 'added' || add()),
    say: setStatus,
    outcome: indicator && (
      <div class="outcome" hidden={!status}>
        <p role="status">{status}</p>
        {listed === 'added' && <NoteForm onSave={add} onLeave={(note) => void gather(indicator, note)} />}
      </div>
    ),
  };
}

export type HandOff = ReturnType<typeof useHandOff>;
