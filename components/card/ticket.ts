import { ticketOf } from '@/lib/features/lists/export/ticket';
import type { Line } from '@/lib/features/lists/line';
import { copy } from '@/components/ui/clipboard';

export const TICKET_FORMS = ['Rich text', 'Markdown', 'Plain text'] as const;
export type TicketForm = (typeof TICKET_FORMS)[number];

/** Gives the words that say what became of it. */
export async function copyTicket(
  lines: readonly Line[],
  form: TicketForm,
  options: { title?: string; defanged: boolean },
): Promise<string> {
  const { markdown, text, html } = ticketOf(lines, options);
  const isCopied = await copy(
    { 'Rich text': { text, html }, Markdown: { text: markdown }, 'Plain text': { text } }[form],
  );
  return isCopied
    ? `Copied as ${form === 'Markdown' ? form : form.toLowerCase()}${options.defanged ? ', defanged' : ''}.`
    : 'Could not copy.';
}
