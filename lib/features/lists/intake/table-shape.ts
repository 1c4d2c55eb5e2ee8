// Whether text is a table. Logs, prose and lists of URLs hold commas too, and splitting them would cut their URLs.
import { readValue, findIndicators } from '@/lib/finder';
import { isFieldName, roleOf } from './role';
import { cellText, rowsIn } from '@/lib/platform/delimited';

const DELIMITERS = ['\t', ', ', '; ', ',', ';', '|'];
const SAMPLE_LENGTH = 64 * 1024;
const SAMPLE_ROWS = 200;
const MOST_TITLE_ROWS = 30;
/** The bars of an Adblock rule, and of a link that was copied from a chat. */
const OTHER_BARS = /^(?:@@)?\|\|[\w.*-]+[$^/]|<\w+:\/\/[^\s|>]+\|[^|>\n]*>/m;
const SCHEME = /(?:h[tx]{2}ps?|f[tx]p)\[?:/i;

/** `rows` are the first few under the header. */
export type Shape = { delimiter: string; header: string[]; rows: string[][] };

const isComment = (cells: string[]) => /^(?:#.|\/\/)/.test(cells[0]!);
const holdsIndicator = (cell: string) => !isFieldName(cell) && findIndicators(cell).length > 0;
const share = <Item>(items: Item[], test: (item: Item) => boolean) => items.filter(test).length / (items.length || 1);

function usualWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Of the rows above the first indicator, the one with the most headings. The others are titles. */
function headerAt(rows: string[][]): number {
  let [best, bestScore] = [-1, 1];
  for (const [at, row] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    const cells = row.map(cellText).filter(Boolean);
    if (cells.length > 1 && !isComment(row) && cells.some(holdsIndicator)) break;
    const headings = cells.filter(
      (cell) => /^[^\d\n][^\n]{0,59}$/.test(cell) && (isFieldName(cell) || !readValue(cell)),
    );
    if (headings.length < 2 || headings.length * 2 <= cells.length) continue;
    const score = headings.length + share(headings, (cell) => roleOf(cell) !== 'plain');
    if (score > bestScore) [best, bestScore] = [at, score];
  }
  return best;
}

/** Without a header, the cells themselves must show that the delimiter is one. */
function standApart(rows: string[][], isNamedCsv: boolean): boolean {
  if (isNamedCsv) return true;
  // In a log a URL stands among words.
  const isInLog = (cell: string) => cell.trim().search(SCHEME) > 1;
  const mayBeOneUrl = ([first, ...rest]: string[]) =>
    first!.search(SCHEME) === 0 &&
    !rest.some((cell) => /\s|^(?:[a-z_-]{3,}|\d{4}-\d\d-\d\d.*|)$/i.test(cell) || holdsIndicator(cell));
  return rows.length > 1 && share(rows, (row) => row.some(isInLog) || mayBeOneUrl(row)) < 0.5;
}

function shapeWith(sample: string, delimiter: string, isNamedCsv: boolean): Shape & { fit: number } {
  const all = rowsIn(sample, delimiter)
    .filter((cells) => cells.some((cell) => cell.trim()))
    .slice(0, SAMPLE_ROWS);
  const at = headerAt(all);
  const header = all[at] ?? [];
  const rows = all.slice(at < 0 ? all.findIndex((row) => row.length > 1) : at + 1).filter((row) => !isComment(row));
  const width = usualWidth(rows);
  const even = share(rows, (row) => row.length === width);
  const isQuoted = sample.includes(`"${delimiter}"`) || sample.includes(`${delimiter}"`);
  const isSpaced = delimiter.length > 1;
  // A comment or a sentence with a comma in it is no header.
  const isHeaded =
    at >= 0 &&
    !isComment(header) &&
    (isSpaced
      ? header.length === width && even >= 0.8
      : !header.slice(1).every((cell) => /^ \S(?:.*\S)?$/.test(cell))) &&
    share(rows, (row) => row.length > 1) >= 0.5;
  const isTable =
    isHeaded ||
    (even >= 0.8 &&
      (isSpaced ? isQuoted && sample.includes('\n"') : delimiter === '\t' || standApart(rows, isNamedCsv)));
  const fit = isTable
    ? (isHeaded ? 2 : 0) + even + (isQuoted ? 0.1 : 0) + Math.min(header.length || width, 50) / 500
    : 0;
  return { delimiter, header: header.map(cellText), rows, fit };
}

/** The table's shape, if the text is one. `declared` is the delimiter of a `sep=` line. */
export function shapeOf(text: string, name: string, declared?: string): Shape | undefined {
  const sample = text.length > SAMPLE_LENGTH ? text.slice(0, text.lastIndexOf('\n', SAMPLE_LENGTH) + 1) : text;
  if (declared) return shapeWith(sample, declared, true);
  const [best] = DELIMITERS.filter(
    (delimiter) => sample.includes(delimiter) && !(delimiter === '|' && OTHER_BARS.test(sample)),
  )
    .map((delimiter) => shapeWith(sample, delimiter, delimiter === ',' && /\.csv$/i.test(name)))
    .toSorted((a, b) => b.fit - a.fit);
  return best?.fit ? best : undefined;
}
