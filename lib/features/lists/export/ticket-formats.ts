// Formats a ticket as plain text, Markdown or HTML. Each field of the input is one line, already defanged if the user
// asked for that, and not yet escaped.
import type { Headline } from '@/lib/intel/findings';

export type Row = { verdict: string; tone?: Headline['tone']; indicator: string } & Record<
  (typeof DETAILS)[number][1],
  string
>;

/**
 * Each preface is a few lines about an e-mail that the rows came from. `summary` counts the rows by verdict. It is empty
 * if there is only one row.
 */
export type Ticket = { title: string; prefaces: string[][]; summary: string; rows: Row[] };

const DETAILS = [
  ['Reason', 'reason'],
  ['Sources', 'findings'],
  ['Found in', 'places'],
  ['Network', 'network'],
  ['Registered', 'registered'],
  ['Time of check', 'checked'],
  ['Note', 'note'],
  ['Seen at', 'link'],
] as const;

/** The columns after the verdict and the indicator. A column that is empty in every row is left out. */
const columnsOf = (rows: readonly Row[]) => DETAILS.filter(([, key]) => rows.some((row) => row[key]));

const detailsOf = (row: Row): string[] => columnsOf([row]).map(([name, key]) => `${name}: ${row[key]}`);

const headingsOf = (rows: readonly Row[]): string[] => [
  'Verdict',
  'Indicator',
  ...columnsOf(rows).map(([name]) => name),
];

const paragraphs = (parts: string[]): string => parts.filter(Boolean).join('\n\n');

const textEntry = (row: Row): string => [`${row.verdict}: ${row.indicator}`, ...detailsOf(row)].join('\n  ');

export const textOf = ({ title, prefaces, summary, rows }: Ticket): string =>
  paragraphs([title, ...prefaces.map((preface) => preface.join('\n')), summary, ...rows.map(textEntry)]);

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~#$]/g, '\\$&');

/**
 * Renderers disagree about a pipe inside a code span in a table, and a backtick would end the span. Such text is
 * escaped instead.
 */
const markdownCode = (text: string): string => (/[`|]/.test(text) ? escapeMarkdown(text) : `\`${text}\``);

const markdownVerdict = (row: Row): string => `**${escapeMarkdown(row.verdict)}**`;

type Key = (typeof DETAILS)[number][1];

const markdownCell = (row: Row, key: Key): string =>
  key === 'link' && row.link ? `<${row.link.replace(/[<>|`\\\s]/g, encodeURIComponent)}>` : escapeMarkdown(row[key]);

const markdownEntry = (row: Row): string =>
  [
    `${markdownVerdict(row)} ${markdownCode(row.indicator)}\n`,
    ...columnsOf([row]).map(([name, key]) => `- ${name}: ${markdownCell(row, key)}`),
  ].join('\n');

function markdownTable(rows: Row[]): string {
  const columns = columnsOf(rows);
  const headings = headingsOf(rows);
  const body = rows.map((row) => [
    markdownVerdict(row),
    markdownCode(row.indicator),
    ...columns.map(([, key]) => markdownCell(row, key)),
  ]);
  return [headings, headings.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const markdownOf = ({ title, prefaces, summary, rows }: Ticket): string =>
  paragraphs([
    title && `### ${escapeMarkdown(title)}`,
    ...prefaces.map((preface) => preface.map((line) => `- ${escapeMarkdown(line)}`).join('\n')),
    escapeMarkdown(summary),
    rows.length > 1 ? markdownTable(rows) : rows.map(markdownEntry).join(''),
  ]);

// Editors drop style sheets on paste, and some also drop inline styles. So the meaning never depends on a colour.

const COLOURS = {
  cleared: '#2355d6',
  malicious: '#b3261e',
  suspicious: '#845000',
  benign: '#146c38',
  unknown: '#495262',
};
const CELL = 'style="border:1px solid #c6ccd8;padding:4px 8px;text-align:left;vertical-align:top"';

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const htmlVerdict = ({ verdict, tone = 'unknown' }: Row): string =>
  `<strong style="color:${COLOURS[tone]}">${escapeHtml(verdict)}</strong>`;

const htmlCode = (text: string): string =>
  `<code style="font-family:Consolas,Menlo,monospace;word-break:break-all">${escapeHtml(text)}</code>`;

const htmlCell = (row: Row, key: Key): string =>
  key === 'link' && row.link ? `<a href="${escapeHtml(row.link)}">${escapeHtml(row.link)}</a>` : escapeHtml(row[key]);

const htmlEntry = (row: Row): string =>
  `<p>${[`${htmlVerdict(row)} ${htmlCode(row.indicator)}`, ...columnsOf([row]).map(([name, key]) => `${name}: ${htmlCell(row, key)}`)].join('<br>')}</p>`;

const htmlTableRow = (tag: 'th' | 'td', cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag} ${CELL}>${cell}</${tag}>`).join('')}</tr>`;

function htmlTable(rows: Row[]): string {
  const columns = columnsOf(rows);
  const head = htmlTableRow('th', headingsOf(rows));
  const body = rows.map((row) =>
    htmlTableRow('td', [htmlVerdict(row), htmlCode(row.indicator), ...columns.map(([, key]) => htmlCell(row, key))]),
  );
  return `<table style="border-collapse:collapse"><thead>${head}</thead><tbody>${body.join('')}</tbody></table>`;
}

export const htmlOf = ({ title, prefaces, summary, rows }: Ticket): string =>
  (title && `<p><strong>${escapeHtml(title)}</strong></p>`) +
  prefaces.map((preface) => `<p>${preface.map(escapeHtml).join('<br>')}</p>`).join('') +
  (summary && `<p>${escapeHtml(summary)}</p>`) +
  (rows.length > 1 ? htmlTable(rows) : rows.map(htmlEntry).join(''));
