// Removes the names that the rest of the text shows to be users or files: from a column that is headed so, or from a key
// in another place.
import { matchesAt } from './characters';
import type { Found } from './indicator';
import { hasHostSign } from './name-evidence';
import { isUserOrFileKey } from './name-roles';
import type { Refanged } from './refang';

const HEADING_WORD = /user|account|login|owner|actor|principal|assignee|file/gi;
/** A cell, which can be quoted. Two spaces or more also separate cells, as in the output of a command. */
const CELL = /[ \t]*?("[^"]*"|[^\t,;|]*?)(?: *(?:[\t,;|]|\r?$)| {2,}) */y;
const BEFORE_DELIMITER = /"? ?[\t,;|]|  /y;
const AFTER_DELIMITER = /(?<=[\t,;|] ?"?|  )/y;
const MAX_HEADING_LENGTH = 1000;
const MAX_ROW_LENGTH = 5000;

function cellsOf(line: string): string[] {
  const cells: string[] = [];
  CELL.lastIndex = 0;
  for (let cell; CELL.lastIndex < line.length && (cell = CELL.exec(line)) && cell[0];)
    cells.push(cell[1]!.replaceAll('"', '').trim());
  return cells;
}

const lineEnd = (text: string, at: number): number => (text.indexOf('\n', at) + 1 || text.length + 1) - 1;

/** Adds the cells of every column whose heading names users or files. A table ends at a line with only one cell. */
function addHeadedCells(text: string, names: Set<string>): void {
  HEADING_WORD.lastIndex = 0;
  for (let word; (word = HEADING_WORD.exec(text));) {
    let end = lineEnd(text, word.index);
    const heading = text.slice(text.lastIndexOf('\n', word.index) + 1, end);
    const headings =
      heading.length > MAX_HEADING_LENGTH || /[=:"]\S*[=:]|\d{3}/.test(heading) ? [] : cellsOf(heading.trim());
    const columns = headings.flatMap((cell, column) => (isUserOrFileKey(cell) ? column : []));
    // In a row that names its type, such as `filename,patch.sh`, the value is in the next cell.
    const isTypedRow = columns.some(
      (column) => headings[column + 1]?.includes('.') && !/^\w+\.[a-z_.]{3,}$/.test(headings[column + 1]!),
    );
    if (isTypedRow) for (const column of columns) names.add(headings[column + 1]?.toLowerCase() ?? '');
    else if (headings.length > 1 && columns.length) {
      for (let next; end < text.length && (next = lineEnd(text, end + 1)) - end < MAX_ROW_LENGTH; end = next) {
        const cells = cellsOf(text.slice(end + 1, next).replace(/^ +/, ''));
        if (cells.length < 2 && !/^[ =+-]+$/.test(cells[0] ?? '')) break;
        for (const column of columns) names.add(cells[column]?.toLowerCase() ?? '');
      }
    }
    HEADING_WORD.lastIndex = end;
  }
}

/** `example.com` is a host even where it is also the name of an account or a file. */
const mayBeUser = ({ type, value }: Found): boolean =>
  type === 'domain' &&
  value.indexOf('.') === value.lastIndexOf('.') &&
  !value.endsWith('.com') &&
  !value.endsWith('.net') &&
  !value.endsWith('.org');

const isDoubtful = (refanged: Refanged, found: Found): boolean =>
  mayBeUser(found) && !hasHostSign(refanged, { lowerCase: found.value, start: found.start, end: found.end });

const isCell = (text: string, { start, end }: Found): boolean =>
  end - start < text.length && (matchesAt(BEFORE_DELIMITER, text, end) || matchesAt(AFTER_DELIMITER, text, start));

/** `users` holds the names that a key or a cue has already shown to be users or files. */
export function withoutUsers(refanged: Refanged, finds: Found[], users?: Set<string>): Found[] {
  const { text } = refanged;
  let hasCell = false;
  for (const found of finds) hasCell ||= mayBeUser(found) && isCell(text, found) && isDoubtful(refanged, found);
  if (!hasCell && !users?.size) return finds;
  const names = users ?? new Set();
  if (hasCell) addHeadedCells(text, names);
  return names.size ? finds.filter((found) => !(names.has(found.value) && isDoubtful(refanged, found))) : finds;
}
