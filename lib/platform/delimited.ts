// Delimited text to rows, a piece at a time, so that memory stays small and a stray quote spoils only its own line.
import Papa from 'papaparse';

const PIECE_LENGTH = 128 * 1024;
const MOST_REPAIRS = 3;
/** A plainly quoted cell is matched too, so that a `="` inside it is passed over. */
const QUOTED_CELL = /(?<=^|[\n,;\t|])(?:=(?="[^"]))?("[^"]*(?:""[^"]*)*")/g;

const lineEnd = (text: string, from: number): number => text.indexOf('\n', from) + 1 || text.length;

function hasOddQuotes(text: string): boolean {
  let isOdd = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) isOdd = !isOdd;
  return isOdd;
}

/** The end of a line that is outside any quoted cell, if one comes soon. */
function pieceEnd(text: string, start: number): number {
  let end = lineEnd(text, start + PIECE_LENGTH);
  let isOpen = hasOddQuotes(text.slice(start, end));
  while (isOpen && end < Math.min(text.length, start + 4 * PIECE_LENGTH)) {
    const next = lineEnd(text, end);
    isOpen = !hasOddQuotes(text.slice(end, next));
    end = next;
  }
  return end;
}

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: '\n' });

/** A quote that opens a cell and does not close it is dropped, so that the line's other cells keep theirs. */
function cellsOf(line: string, delimiter: string, repairsLeft = MOST_REPAIRS): string[] {
  if (!repairsLeft || !line.includes('"')) return line.split(delimiter);
  const { data, errors } = parse(line, delimiter);
  const inside = errors[0]?.index;
  if (!inside) return data[0]!;
  return cellsOf(line.slice(0, inside - 1) + line.slice(inside), delimiter, repairsLeft - 1);
}

export function rowsIn(piece: string, delimiter: string): string[][] {
  // Excel's `="…"` quotes a cell as well as plain quotes do.
  const text = piece.includes('="') ? piece.replace(QUOTED_CELL, '$1') : piece;
  const { data, errors } = parse(text, delimiter);
  return errors.length ? text.split('\n').map((line) => cellsOf(line, delimiter)) : data;
}

export function eachRow(text: string, delimiter: string, visit: (cells: string[]) => void): void {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = pieceEnd(text, start);
    for (const cells of rowsIn(text.slice(start, end), delimiter)) visit(cells);
  }
}

/** A cell without padding, and without the `="…"` or `'` that keeps it as text in Excel. */
export function cellText(cell: string): string {
  const text = cell.trim();
  if (text.startsWith('="') && text.endsWith('"')) return text.slice(2, -1);
  return text[0] === "'" ? text.slice(1, text.endsWith("'") ? -1 : undefined) : text;
}

/** Of the usual delimiters, the one that splits a line into the most cells. A space before a quote belongs to the comma. */
export const delimiterOf = (line: string): string =>
  ['\t', ';', '|', line.includes('", "') && !/","(?!,)/.test(line) ? ', ' : ','].reduce((best, each) =>
    cellsOf(line, each).length > cellsOf(line, best).length ? each : best,
  );
