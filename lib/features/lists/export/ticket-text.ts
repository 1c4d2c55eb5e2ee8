import { columnsOf, detailsOf, headingsOf, type Row, type Ticket } from './ticket-rows';

const paragraphs = (parts: string[]): string => parts.filter(Boolean).join('\n\n');

const textEntry = (row: Row): string => [`${row.verdict}: ${row.indicator}`, ...detailsOf(row)].join('\n  ');

export const textOf = ({ title, tally, rows }: Ticket): string => paragraphs([title, tally, ...rows.map(textEntry)]);

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>|&~#$]/g, '\\$&');

/** Renderers disagree on a pipe in a table's code span, and a backtick would end the span. */
const code = (text: string): string => (/[`|]/.test(text) ? escaped(text) : `\`${text}\``);

const verdictOf = (row: Row): string => `**${escaped(row.verdict)}**`;

const markdownEntry = (row: Row): string =>
  [`${verdictOf(row)} ${code(row.indicator)}\n`, ...detailsOf(row).map((detail) => `- ${escaped(detail)}`)].join('\n');

function markdownTable(rows: Row[]): string {
  const columns = columnsOf(rows);
  const headings = headingsOf(rows);
  const body = rows.map((row) => [verdictOf(row), code(row.indicator), ...columns.map(([, key]) => escaped(row[key]))]);
  return [headings, headings.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const markdownOf = ({ title, tally, rows }: Ticket): string =>
  paragraphs([
    title && `### ${escaped(title)}`,
    escaped(tally),
    rows.length > 1 ? markdownTable(rows) : rows.map(markdownEntry).join(''),
  ]);
