// The card's ways onward: to threat reports, into a ticket, and into the list that is being gathered.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { withoutCredentials } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { Check } from '@/components/ui/choices';
import { lineOf } from './line';
import { copyTicket, TICKET_FORMS, type TicketForm } from './ticket';
import type { Lookup } from './use-answer';

type Step = { name: 'ticket'; form: TicketForm; defanged: boolean; words: string } | { name: 'added' | 'noted' };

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
      <input ref={field} aria-label="Note" placeholder="A note, if you like" maxLength={2000} autocomplete="off" />
      <button type="submit">Save</button>
    </form>
  );
}

type Props = { lookup: Lookup; indicator: Indicator; answer: Answer; offersReports: boolean };

export function CardHandOff({ lookup: { open, gather }, indicator, answer, offersReports }: Props) {
  const [step, setStep] = useState<Step>();
  async function ticket(form: TicketForm, defanged: boolean): Promise<void> {
    const line = lineOf(
      { indicator: withoutCredentials(indicator), count: 1, sources: [], link: answer.link },
      answer.findings,
    );
    setStep({ name: 'ticket', form, defanged, words: await copyTicket([line], form, { defanged }) });
  }
  async function add(note?: string): Promise<boolean> {
    const isAdded = await gather(indicator, note);
    if (isAdded) setStep({ name: note === undefined ? 'added' : 'noted' });
    return isAdded;
  }
  return (
    <>
      <p class="onward">
        <button type="button" class="link" onClick={() => void ticket(TICKET_FORMS[0], true)}>
          Copy for ticket
        </button>
        <button type="button" class="link" onClick={() => void (step?.name === 'added' || add())}>
          Add to list
        </button>
        <button type="button" class="link" onClick={() => open({ page: 'hunt', indicator })}>
          Hunt for this
        </button>
        {offersReports && (
          <button type="button" class="link" onClick={() => open({ page: 'reports', indicator })}>
            Reports that mention this
          </button>
        )}
      </p>
      {step && (
        <div class="aside">
          <p role="status">
            {step.name === 'ticket'
              ? step.words
              : `Added to your list${step.name === 'noted' ? ', with the note' : ''}.`}
          </p>
          {step.name === 'added' && <NoteForm onSave={add} onLeave={(note) => void gather(indicator, note)} />}
          {step.name === 'ticket' && (
            <div class="onward">
              {TICKET_FORMS.map((form) => (
                <button key={form.id} type="button" class="link" onClick={() => void ticket(form, step.defanged)}>
                  {form.name}
                </button>
              ))}
              <Check
                label="Defanged"
                checked={step.defanged}
                onChange={(defanged) => void ticket(step.form, defanged)}
              />
            </div>
          )}
        </div>
      )}
    </>
  );
}
