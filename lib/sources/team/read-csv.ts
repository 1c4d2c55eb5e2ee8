// Reads a file of notes, as Loupe writes it and as spreadsheets save it.
import { fingerprint } from '@/lib/intel/indicator';
import { cellText, delimiterOf, rowsIn } from '@/lib/platform/delimited';
import { orderIn, readDate } from './dates';
import { checkedNote, LONGEST_NAME, LONGEST_TEXT, MOST_NOTES, type Note } from './note';

export const NOTE_COLUMNS = ['indicator', 'verdict', 'note', 'ticket', 'author', 'expires', 'date'] as const;
type Column = (typeof NOTE_COLUMNS)[number];

const HEADINGS: Record<Column, RegExp> = {
  indicator: /^(?:indicators?|iocs?|value)$/,
  verdict: /^verdict$/,
  note: /^(?:notes?|text|comments?)$/,
  ticket: /^tickets?$/,
  author: /^author$/,
  expires: /^(?:expires|expiry|expiration)$/,
  date: /^date$/,
};
const VERDICTS = new Map<string, Note['verdict']>([
  ['malicious', 'malicious'],
  ['cleared', 'cleared'],
  ['none', undefined],
  ['', undefined],
]);
const MOST_TITLE_ROWS = 20;
const MOST_REMARKS = 10;

/** `remarks` name the rows that were left out, and why. */
export type NotesFile = { notes: Note[]; remarks: string[]; leftOut: number };

const headingOf = (cell: string) => cellText(cell).replace(/^#\s*/, '').toLowerCase();

/** Takes back what keeps a spreadsheet from running a cell as a formula. */
const plainCell = (cell = '') =>
  cell
    .trim()
    .replace(/^="(.*)"$/s, '$1')
    .replace(/(?<=^|[;\t\n])'(?=[\s"]*[=+\-@])/g, '');

function tableIn(whole: string): { rows: string[][]; columns: Record<Column, number>; firstLine: number } {
  const lines = whole.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const cellsIn = (line: string) => rowsIn(line, delimiterOf(line))[0] ?? [];
  const at = lines
    .slice(0, MOST_TITLE_ROWS)
    .findIndex((line) => cellsIn(line).some((cell) => HEADINGS.indicator.test(headingOf(cell))));
  const headerLine = lines[at];
  if (headerLine === undefined)
    throw new Error('It has no column named “indicator”. Put the names of the columns in the first row.');
  const header = cellsIn(headerLine).map(headingOf);
  const body = lines.slice(at + 1).join('\n');
  const place = (column: Column) => [column, header.findIndex((heading) => HEADINGS[column].test(heading))];
  // A single column has no delimiter, and a URL in it may hold commas.
  const rows = rowsIn(body, header.length > 1 ? delimiterOf(headerLine) : '\t');
  return { rows, columns: Object.fromEntries(NOTE_COLUMNS.map(place)), firstLine: at + 2 };
}

/**
 * A note's id comes from its content and `origin`, so the same row is the same note in each copy of a file. A row
 * without a date keeps the one that it has in `known`, and is otherwise dated now.
 */
export function readNotesFile(text: string, origin: string, known: readonly Note[], now: number): NotesFile {
  const { rows, columns, firstLine } = tableIn(text);
  if (rows.length > MOST_NOTES + 1) throw new Error(`It has more than ${MOST_NOTES.toLocaleString('en')} notes.`);
  const order = orderIn(rows.flatMap((row) => [plainCell(row[columns.expires]), plainCell(row[columns.date])]));
  const dates = new Map(known.map(({ id, date }) => [id, date]));
  const [notes, faults] = [new Map<string, Note>(), Array<string>()];
  let hasGuessed = false;

  function noteIn(row: string[]): Note {
    const cell = (column: Column) => plainCell(row[columns[column]]);
    function time(column: Column): number | undefined {
      if (!cell(column)) return undefined;
      const date = readDate(cell(column), order);
      if (!date) throw new Error(`“${cell(column).slice(0, 40)}” is not a date such as 2031-01-31.`);
      hasGuessed ||= date.isGuess;
      return date.time;
    }
    const word = cell('verdict').toLowerCase();
    if (!VERDICTS.has(word)) throw new Error(`The verdict “${word.slice(0, 40)}” is not malicious, cleared or none.`);
    const [ticket = '', author = ''] = [cell('ticket'), cell('author')].map((each) => each.slice(0, LONGEST_NAME));
    const content = {
      subject: cellText(cell('indicator')),
      verdict: VERDICTS.get(word),
      text: cell('note').slice(0, LONGEST_TEXT),
      ticket,
      author,
    };
    const { subject } = checkedNote({ ...content, id: '', date: now }, now);
    const id = fingerprint(JSON.stringify([origin, subject, content.verdict, content.text, ticket, author]));
    const date = time('date');
    const firstSeen = dates.get(id) ?? now;
    return checkedNote(
      { ...content, id, expires: time('expires'), date: date !== undefined && date <= now ? date : firstSeen },
      now,
    );
  }

  for (const [at, row] of rows.entries()) {
    if (!row.some((cell) => cell.trim()) || /^(?:#|```)/.test(row[0] ?? '')) continue;
    try {
      const note = noteIn(row);
      notes.set(note.id, note);
    } catch (error) {
      faults.push(`Row ${firstLine + at}: ${error instanceof Error ? error.message : error}`);
    }
  }
  const remarks = [
    ...faults.slice(0, MOST_REMARKS),
    ...(faults.length > MOST_REMARKS ? [`${faults.length - MOST_REMARKS} more rows were left out.`] : []),
    ...(hasGuessed
      ? ['Some dates could be read day first or month first, and the earlier was taken. Write them as 2031-01-31.']
      : []),
  ];
  return { notes: [...notes.values()], remarks, leftOut: faults.length };
}
