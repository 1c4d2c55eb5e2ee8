// Confirms uncertain names in delimited rows, such as CSV. A name is a host if its column has a heading for hosts, or
// has a host in another row.
import { matchesAt } from './characters';
import type { Found } from './indicator';
import { isHostKey } from './name-cues';
import type { UncertainNames } from './name-lists';

const DELIMITER = /[\t,;|]/;
const PADDING = /^[\s"']+|[\s"']+$/g;
// A longer line is prose or minified code, and a longer cell cannot be a name.
const MAX_ROW_LENGTH = 2000;
const MAX_CELL_LENGTH = 260;

const AFTER_DELIMITER = /(?<=[\t;|] {0,40}"?|,"?)/y;
const AT_ROW_START = /(?<=\n"?)/y;
const CELL_END = /"? {0,40}[\t,;|]/y;

function isCell(text: string, start: number, end: number): boolean {
  const isDelimited = matchesAt(CELL_END, text, end);
  if (!matchesAt(AFTER_DELIMITER, text, start)) return isDelimited && matchesAt(AT_ROW_START, text, start);
  return isDelimited || /^"?(?:[\r\n]|$)/.test(text.slice(end, end + 2));
}

/** Confirms names in the tables between two offsets. A table is a series of lines with the same number of cells. */
function confirmInTables(text: string, from: number, to: number, finds: Found[], uncertain: UncertainNames): void {
  let width = 0;
  let hostColumns = new Set<number>();
  let waiting: [Found, number][] = [];
  const endTable = () => {
    for (const [name, column] of waiting) if (hostColumns.has(column)) uncertain.delete(name.start);
    hostColumns = new Set();
    waiting = [];
  };

  let next = 0;
  let at = from;
  for (const line of text.slice(from, to).split('\n')) {
    const cells = line.length > MAX_ROW_LENGTH ? [line] : line.split(DELIMITER);
    const isHeading = cells.length !== width;
    if (isHeading) endTable();
    width = cells.length;
    cells.forEach((cell, column) => {
      const start = at;
      at += cell.length + 1;
      while (next < finds.length && finds[next]!.start < start) next++;
      const found = finds[next];
      const holdsName = found?.type === 'domain' && found.start < at;
      if (width < 2 || cell.length > MAX_CELL_LENGTH || !(holdsName || isHeading)) return;
      const content = cell.replace(PADDING, '');
      if (!holdsName) {
        if (isHostKey(content)) hostColumns.add(column);
      } else if (content.length === found.end - found.start) {
        if (uncertain.has(found.start)) waiting.push([found, column]);
        else hostColumns.add(column);
      }
    });
  }
  endTable();
}

/**
 * Removes the names that a table confirms from `uncertain`. Only paragraphs that contain an uncertain cell are split
 * into cells.
 */
export function confirmByColumns(text: string, finds: Found[], indexes: number[], uncertain: UncertainNames): void {
  let to = 0;
  for (const index of indexes) {
    const { start, end } = finds[index]!;
    if (start < to || !isCell(text, start, end)) continue;
    const from = Math.max(0, text.lastIndexOf('\n\n', start));
    to = text.indexOf('\n\n', end) + 1 || text.length;
    let first = index;
    let last = index;
    while (first > 0 && finds[first - 1]!.start >= from) first--;
    while (last < finds.length && finds[last]!.start < to) last++;
    confirmInTables(text, from, to, finds.slice(first, last), uncertain);
  }
}
