// Joins a hash that a PDF wraps over lines.
import { isOnSameLine } from './layout';
import { firstWord, isOneWord, joinLines, lastWord, overlap, type Line } from './lines';

const LENGTHS = [32, 40, 64];
const LABEL = /md5|sha-?(?:1|256)/gi;

const hexAtEnd = (line: Line): string => /(?<![^\W_]|[/.=])[\da-f]{4,63}$/i.exec(lastWord(line))?.[0] ?? '';
const hexAtStart = (line: Line): string => /^[\da-f]{1,63}(?=[.,;)]*$)/i.exec(firstWord(line))?.[0] ?? '';

/** The length that the nearest label before a hash gives it: in its own row, or above it in its column. */
function labelledLength(page: Line[], start: Line): number | undefined {
  const isNear = ({ segment }: Line) => overlap(segment, start.segment) || isOnSameLine(segment, start.segment, 0.7);
  const near = page.slice(0, page.indexOf(start) + 1).findLast((line) => isNear(line) && line.drawn.search(LABEL) >= 0);
  const [label, other] = near?.drawn.match(LABEL) ?? [];
  return label && !other ? { 5: 32, 1: 40, 6: 64 }[label.at(-1)!] : undefined;
}

/** The lines that can hold the hash, and the length of the hex digits up to the end of each. */
function piecesFrom(start: Line): { line: Line; length: number }[] {
  const pieces = [{ line: start, length: hexAtEnd(start).length }];
  for (let [line, widest] = [start.next, pieces[0]!.length]; line; line = line.next) {
    const { length } = hexAtStart(line);
    const sum = pieces.at(-1)!.length + length;
    if (!length || sum > 64) break;
    pieces.push({ line, length: sum });
    // A short line is the last of its value.
    if (!isOneWord(line) || length < 0.7 * widest) break;
    widest = Math.max(widest, length);
  }
  return pieces;
}

export function joinHash(start: Line, page: Line[]): void {
  if (!start.next || !hexAtEnd(start)) return;
  const pieces = piecesFrom(start);
  const ends = pieces.filter(({ length }) => LENGTHS.includes(length));
  const [shortest, longest] = [ends[0], ends.at(-1)];
  if (!shortest || !longest) return;
  // Twice 32 digits can be two MD5s, and a number after a whole hash can be a date.
  const mayBeTwo = longest.length === 2 * shortest.length || /^\d{8}$/.test(hexAtStart(longest.line));
  const labelled = ends.length > 1 ? labelledLength(page, start) : undefined;
  const isListInCell = longest.line.isSameCell && longest.line.next !== undefined && isOneWord(longest.line.next);
  const hasRoom = shortest.line.room() > 2 * shortest.line.segment.size && shortest.line.room() < Infinity;
  const isOne = !mayBeTwo || (shortest.line.isSameCell && !isListInCell && !hasRoom);
  const end = ends.find(({ length }) => length === labelled) ?? (isOne ? longest : shortest);
  joinLines(pieces.slice(0, pieces.indexOf(end) + 1).map(({ line }) => line));
}
