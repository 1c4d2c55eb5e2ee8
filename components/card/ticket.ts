import { copy } from '@/components/ui/clipboard';
import { ticketOf } from '@/lib/features/lists/export/ticket';
import type { Line } from '@/lib/features/lists/line';

export const TICKET_FORMS = [
  { id: 'rich', name: 'Rich text', copiedAs: 'rich text' },
  { id: 'markdown', name: 'Markdown', copiedAs: 'Markdown' },
  { id: 'plain', name: 'Plain text', copiedAs: 'plain text' },
] as const;
export type TicketForm = (typeof TICKET_FORMS)[number];

/** Gives the words that say what became of it. */
export async function copyTicket(
  lines: readonly Line[],
  form: TicketForm,
  options: { title?: string; defanged: boolean },
): Promise<string> {
  const { markdown, text, html } = ticketOf(lines, options);
  const isCopied = await copy({ rich: { text, html }, markdown: { text: markdown }, plain: { text } }[form.id]);
  return isCopied ? `Copied as ${form.copiedAs}${options.defanged ? ', defanged' : ''}.` : 'Could not copy.';
}
