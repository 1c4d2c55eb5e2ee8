// In delimited rows, a doubtful name is a host if its column is headed as hosts or holds a host in another row.
import { matchesAt } from './characters';
import type { Found } from './indicator';
import { isHostKey } from './name-cues';
import type { Doubts } from './name-lists';

const DELIMITER = /[\t,;|]/;
const PADDING = /^[\s"']+|[\s"']+$/g;
// A longer line is prose or minified code, and a longer cell is no name.
const LONGEST_ROW = 2000;
const LONGEST_CELL = 260;

const AFTER_DELIMITER = /(?<=[\t;|] {0,40}"?|,"?)/y;
const AT_ROW_START = /(?<=\n"?)/y;
const CELL_END = /"? {0,40}[\t,;|]/y;

function isCell(text: string, start: number, end: number): boolean {
  const isDelimited = matchesAt(CELL_END, text, end);
  if (!matchesAt(AFTER_DELIMITER, text, start)) return isDelimited && matchesAt(AT_ROW_START, text, start);
  return isDelimited || /^"?(?:[\r\n]|$)/.test(text.slice(end, end + 2));
}

/** Settles the tables of the lines between two offsets. A table is a run of lines with the same number of cells. */
function settleBlock(text: string, from: number, to: number, finds: Found[], doubts: Doubts): void {
  let width = 0;
  let hostColumns = new Set<number>();
  let waiting: [Found, number][] = [];
  const endTable = () => {
    for (const [name, column] of waiting) if (hostColumns.has(column)) doubts.delete(name.start);
    hostColumns = new Set();
    waiting = [];
  };

  let next = 0;
  let at = from;
  for (const line of text.slice(from, to).split('\n')) {
    const cells = line.length > LONGEST_ROW ? [line] : line.split(DELIMITER);
    const isHeading = cells.length !== width;
    if (isHeading) endTable();
    width = cells.length;
    cells.forEach((cell, column) => {
      const start = at;
      at += cell.length + 1;
      while (next < finds.length && finds[next]!.start < start) next++;
      const found = finds[next];
      const holdsName = found?.type === 'domain' && found.start < at;
      if (width < 2 || cell.length > LONGEST_CELL || !(holdsName || isHeading)) return;
      const content = cell.replace(PADDING, '');
      if (!holdsName) {
        if (isHostKey(content)) hostColumns.add(column);
      } else if (content.length === found.end - found.start) {
        if (doubts.has(found.start)) waiting.push([found, column]);
        else hostColumns.add(column);
      }
    });
  }
  endTable();
}

/** Clears the doubts that a table settles. Only the paragraphs that hold a doubtful cell are split into cells. */
export function settleColumns(text: string, finds: Found[], places: number[], doubts: Doubts): void {
  let to = 0;
  for (const place of places) {
    const { start, end } = finds[place]!;
    if (start < to || !isCell(text, start, end)) continue;
    const from = Math.max(0, text.lastIndexOf('\n\n', start));
    to = text.indexOf('\n\n', end) + 1 || text.length;
    let first = place;
    let last = place;
    while (first > 0 && finds[first - 1]!.start >= from) first--;
    while (last < finds.length && finds[last]!.start < to) last++;
    settleBlock(text, from, to, finds.slice(first, last), doubts);
  }
}
