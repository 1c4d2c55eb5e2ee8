import { copy } from '@/components/ui/clipboard';
import { ticketOf, type TicketOptions } from '@/lib/features/lists/export/ticket';
import type { Line } from '@/lib/features/lists/line';
import { defang, formatIndicator, type Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import { withoutCredentials } from '@/lib/intel/indicator';
import { asLookAlike, lineOf } from './line';

export const TICKET_FORMS = [
  { id: 'rich', name: 'Rich text', copiedAs: 'rich text' },
  { id: 'markdown', name: 'Markdown', copiedAs: 'Markdown' },
  { id: 'plain', name: 'Plain text', copiedAs: 'plain text' },
] as const;
export type TicketForm = (typeof TICKET_FORMS)[number];

/** Like the two functions below, it gives the words that say how it went. */
export async function copyTicket(lines: readonly Line[], form: TicketForm, options: TicketOptions): Promise<string> {
  const { markdown, text, html } = ticketOf(lines, options);
  const isCopied = await copy({ rich: { text, html }, markdown: { text: markdown }, plain: { text } }[form.id]);
  return isCopied ? `Copied as ${form.copiedAs}${options.defanged ? ', defanged' : ''}.` : 'Could not copy.';
}

export function copyAnswer(
  { indicator, findings, link, looksLike }: Pick<Answer, 'indicator' | 'findings' | 'link' | 'looksLike'>,
  form: TicketForm = TICKET_FORMS[0],
  defanged = true,
): Promise<string> {
  const line = lineOf({ indicator: withoutCredentials(indicator), count: 1, sources: [], link }, findings);
  return copyTicket([looksLike ? asLookAlike(line) : line], form, { defanged });
}

export async function copyValue(indicator: Indicator, defanged: boolean): Promise<string> {
  const isCopied = await copy({ text: defanged ? defang(indicator) : formatIndicator(indicator) });
  return isCopied ? `Copied${defanged ? ', defanged' : ''}.` : 'Could not copy.';
}
