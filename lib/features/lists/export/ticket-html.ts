// Editors drop style sheets on paste, and some drop inline styles too, so the words never rely on a colour.
import { columnsOf, detailsOf, headingsOf, type Row, type Ticket } from './ticket-rows';

const COLOURS = { malicious: '#b3261e', suspicious: '#845000', benign: '#146c38', unknown: '#495262' };
const CELL = 'style="border:1px solid #c6ccd8;padding:4px 8px;text-align:left;vertical-align:top"';

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const verdictOf = ({ verdict, tone = 'unknown' }: Row): string =>
  `<strong style="color:${COLOURS[tone]}">${escaped(verdict)}</strong>`;

const code = (text: string): string =>
  `<code style="font-family:Consolas,Menlo,monospace;word-break:break-all">${escaped(text)}</code>`;

const entry = (row: Row): string =>
  `<p>${[`${verdictOf(row)} ${code(row.indicator)}`, ...detailsOf(row).map(escaped)].join('<br>')}</p>`;

const tableRow = (tag: 'th' | 'td', cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag} ${CELL}>${cell}</${tag}>`).join('')}</tr>`;

function table(rows: Row[]): string {
  const columns = columnsOf(rows);
  const head = tableRow('th', headingsOf(rows));
  const body = rows.map((row) =>
    tableRow('td', [verdictOf(row), code(row.indicator), ...columns.map(([, key]) => escaped(row[key]))]),
  );
  return `<table style="border-collapse:collapse"><thead>${head}</thead><tbody>${body.join('')}</tbody></table>`;
}

export const htmlOf = ({ title, tally, rows }: Ticket): string =>
  (title && `<p><strong>${escaped(title)}</strong></p>`) +
  (tally && `<p>${escaped(tally)}</p>`) +
  (rows.length > 1 ? table(rows) : rows.map(entry).join(''));
