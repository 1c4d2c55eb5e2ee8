// Builds the text for a ticket in three formats. The hover card bundles this file, so it uses no library.
import type { Line } from '../line';
import { defang, formatIndicator, type Indicator } from '@/lib/finder';
import { worstFirst } from '@/lib/intel/headline';
import { counted } from '@/lib/intel/counted';
import { defangDots, defangProse, oneLine, placeIn, utcMinute } from './prose';
import { findingsWords, networkWords, registrationWords } from './statement-words';
import { htmlOf, markdownOf, textOf, type Row, type Ticket } from './ticket-formats';

/**
 * A URL's path can contain a `www.` name or an e-mail address. Both become links even without a scheme, so they are
 * defanged too.
 */
const defangWhole = (indicator: Indicator): string => defang(indicator).replace(/(?:www\.|@)[\w.-]+/gi, defangDots);

/** Counts by the verdict's full text, so that a doubtful Benign is not counted as a plain Benign. */
function summaryOf(lines: readonly Line[]): string {
  const counts = new Map<string, number>();
  for (const { verdict } of lines.toSorted((a, b) => worstFirst(a.headline, b.headline))) {
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  }
  const parts = [...counts].map(([verdict, count]) => `${count.toLocaleString('en')} ${verdict}`);
  return counted(lines.length, 'indicator') + (parts.length ? `: ${parts.join(', ')}` : '');
}

/** Where the value stands inside a document or a mail, such as the attachment that a hash belongs to. */
const placesOf = ({ sources }: Line, title: string): string =>
  sources
    .filter((source) => source.includes(' › '))
    .map((source) => placeIn(title, source))
    .join('; ');

export type TicketOptions = { title?: string; prefaces?: Ticket['prefaces']; defanged: boolean };

export function ticketOf(
  lines: readonly Line[],
  { title = '', prefaces = [], defanged }: TicketOptions,
): { markdown: string; text: string; html: string } {
  const prose = (text: string) => (defanged ? defangProse(oneLine(text)) : oneLine(text));
  const rowOf = (line: Line): Row => ({
    verdict: prose(line.verdict),
    tone: line.headline.tone,
    indicator: oneLine((defanged ? defangWhole : formatIndicator)(line.indicator)),
    reason: prose(line.reason),
    findings: prose(findingsWords(line)),
    places: prose(placesOf(line, title)),
    network: prose(networkWords(line)),
    registered: registrationWords(line),
    // The link leads to the team's own console, so it is not defanged. A value inside it cannot become a link of its own.
    link: oneLine(line.link ?? ''),
    checked: line.checkedAt === undefined ? 'Not checked' : utcMinute(line.checkedAt),
    note: prose(line.note ?? ''),
  });
  const ticket: Ticket = {
    title: prose(title),
    prefaces: prefaces.map((preface) => preface.map(prose)),
    summary: lines.length === 1 ? '' : prose(summaryOf(lines)),
    rows: lines.map(rowOf),
  };
  return { markdown: markdownOf(ticket), text: textOf(ticket), html: htmlOf(ticket) };
}
