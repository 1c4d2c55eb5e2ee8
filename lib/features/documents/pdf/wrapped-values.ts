// Joins the values that a PDF wraps over lines. Nothing in the file says that a line continues, so this judges by the
// layout and by whether the halves are values on their own. The rest of a value is moved up to its start.
import { findIndicators, type Found } from '@/lib/finder';
import { isOnSameLine, type Segment } from './layout';

const HASH_LENGTHS = [32, 40, 64];
const HASH_LABEL = /(md5)|sha-?(1|256)/gi;
const MOST_LINES = 40;
/** How many of the next segments can hold the line below. More than this is a chart or a map. */
const MOST_NEIGHBOURS = 60;
const SCHEME = /^\W?(?:h[tx]{2}ps?|f[tx]p)\W{0,2}:/i;

const lastWord = ({ text }: Segment): string => text.trimEnd().split(' ').at(-1)!;
const firstWord = ({ text }: Segment): string => text.trimStart().split(' ', 1)[0]!;
const isOneWord = ({ text }: Segment): boolean => !text.trim().includes(' ');
const letterWidth = ({ text, left, right }: Segment): number => (right - left) / text.length;
const overlap = (a: Segment, b: Segment): boolean => a.angle === b.angle && a.left < b.right && b.left < a.right;
const hexAtEnd = (segment: Segment): string => /(?<![^\W_])[\da-f]{4,63}$/i.exec(lastWord(segment))?.[0] ?? '';
const hexAtStart = (segment: Segment): string => /^[\da-f]{1,63}(?=[.,;)]*$)/i.exec(firstWord(segment))?.[0] ?? '';

function moveUp(to: Segment, from: Segment): void {
  const word = firstWord(from);
  to.text = to.text.trimEnd() + word;
  from.text = from.text.trimStart().slice(word.length);
}

/** The next line of the same paragraph or cell, for each segment that has one. */
function linesBelow(segments: Segment[]): Map<Segment, Segment> {
  const below = new Map<Segment, Segment>();
  segments.forEach((upper, at) => {
    const lower = segments
      .slice(at + 1, at + MOST_NEIGHBOURS)
      .find((each) => upper.y - each.y > upper.size / 2 && overlap(upper, each));
    if (lower && upper.y - lower.y < 2.1 * upper.size) below.set(upper, lower);
  });
  return withoutRowBreaks(segments, below);
}

/** Drops the pairs that are in two rows of a table. */
function withoutRowBreaks(segments: Segment[], below: Map<Segment, Segment>): Map<Segment, Segment> {
  const nextCells = new Map(segments.map((cell, at) => [cell, segments.slice(Math.max(0, at - 3), at + 4).find((each) => each.left > cell.right && isOnSameLine(each, cell, 0.5))]));
  // Most programs draw all lines of a cell before the next cell. Then a line that comes after that cell starts a new row.
  const isByCell = [...below].some(([upper, lower]) => upper.order < lower.order && lower.order < (nextCells.get(upper)?.order ?? 0));
  for (const [upper, lower] of below) {
    const order = nextCells.get(upper)?.order ?? Infinity;
    if (isByCell && upper.order < order && order < lower.order) below.delete(upper);
  }
  return below;
}

/** The length that the nearest label before a hash gives it: in its own row, or above it in its column. */
function labelledLength(segments: Segment[], start: Segment): number | undefined {
  const before = segments.slice(0, segments.indexOf(start) + 1);
  const near = before.findLast(
    (each) => (overlap(each, start) || isOnSameLine(each, start, 0.7)) && each.text.search(HASH_LABEL) >= 0,
  );
  const labels = [...(near?.text.matchAll(HASH_LABEL) ?? [])];
  return labels.length === 1 ? (labels[0]![1] ? 32 : labels[0]![2] === '1' ? 40 : 64) : undefined;
}

/** Whether lines that could be two MD5s are in one table row: the other columns have one entry beside them, not two. */
function areInOneRow(segments: Segment[], lines: Segment[], below: Map<Segment, Segment>): boolean {
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const pitch = first.y - lines[1]!.y;
  const middle = lines.length / 2;
  if (lines[middle - 1] && lines[middle] && lines[middle - 1]!.y - lines[middle]!.y > pitch * 1.15) return false;
  const next = below.get(last) ?? segments.find((each) => each.y < last.y - last.size / 2 && overlap(each, last));
  if (next && hexAtStart(next).length >= 16 && last.y - next.y > pitch * 1.15) return true;
  const previous = segments.findLast((each) => each.y > first.y + first.size / 2 && overlap(each, first));
  if (previous && /^(?:[\da-f]{64})?$/i.test(previous.text.trim()) && previous.y - first.y > pitch * 1.15) return true;
  const beside = segments.filter(
    (each) => !overlap(each, first) && each.y < first.y + pitch / 2 && each.y > last.y - pitch / 2,
  );
  return beside.some((cell) => beside.filter((each) => overlap(each, cell)).length === 1);
}

function joinHash(segments: Segment[], start: Segment, below: Map<Segment, Segment>): boolean {
  const lines = [start];
  const lengths = [hexAtEnd(start).length];
  if (!lengths[0]) return false;
  for (let [line, widest] = [below.get(start), lengths[0]]; line; line = below.get(line)) {
    const { length } = hexAtStart(line);
    if (!length || lengths.at(-1)! + length > 64) break;
    lines.push(line);
    lengths.push(lengths.at(-1)! + length);
    // A short line is the last of its value.
    if (!isOneWord(line) || length < 0.8 * widest) break;
    widest = Math.max(widest, length);
  }
  const possible = lengths.filter((length) => HASH_LENGTHS.includes(length));
  let length = possible.at(-1);
  if (possible.length > 1) {
    const labelled = labelledLength(segments, start);
    const isShortTail = length! - possible[0]! < possible[0]!;
    if (labelled && possible.includes(labelled)) length = labelled;
    // A word such as "add" or a year after a whole hash is not the rest of it.
    else if (
      isShortTail ? /^\d+$/.test(hexAtStart(lines.at(-1)!)) && length === 40 : !areInOneRow(segments, lines, below)
    )
      length = possible[0];
  }
  const count = length === undefined ? 0 : lengths.indexOf(length);
  for (const line of lines.slice(1, count + 1)) moveUp(start, line);
  return count > 0;
}

/** The value that reaches the end of a word, apart from closing punctuation. */
const valueIn = (word: string): Found | undefined =>
  findIndicators(word).find(({ end }) => /^[.,;:)\]>"'”]*$/.test(word.slice(end)));

/** A URL with a host such as `login.exam` is found, but is not complete. */
function isComplete(word: string): boolean {
  const found = valueIn(word);
  if (found?.type !== 'url') return found !== undefined;
  const { hostname } = new URL(found.value);
  return (
    /[^/]\/(?!\/)/.test(word.replace(SCHEME, '').slice(3)) ||
    valueIn(hostname.replaceAll('.', '[.]'))?.value === hostname
  );
}

/** Whether the line ends where its column does, with no room for `width` more. */
function isFull(segments: Segment[], line: Segment, width: number, pageWidth: number): boolean {
  const column = segments.filter(
    (each) => each.angle === line.angle && Math.abs(each.left - line.left) < 2 * line.size,
  );
  const letter = letterWidth(line);
  const edge = Math.max(...column.map(({ right }) => right));
  if (line.right + width + letter < edge) return false;
  // The longest line of a list also reaches the edge that it makes itself, so something else must show the edge.
  return (
    edge + width > 0.85 * pageWidth ||
    column.some((each) => each !== line && edge - each.right < 1.5 * letter) ||
    segments.some((each) => each.left >= edge - letter && each.left - edge < width + 4 * letter)
  );
}

type Context = { links: string[]; isForced: boolean; hasNoRoom: boolean; isAlone: boolean };

/** `isForced` means that the line is one word that fills it, and `hasNoRoom` that `rest` would not have fitted. */
function continues(start: string, rest: string, { links, isForced, hasNoRoom, isAlone }: Context): boolean {
  if (SCHEME.test(rest)) return false;
  const joined = valueIn(start + rest);
  const isLinked = (found?: Found) => found?.type === 'url' && links.includes(found.value);
  if (isLinked(valueIn(start)) && !isLinked(joined)) return false;
  if (joined?.type === 'url' && links.some((link) => link.startsWith(joined.value.replace(/\/$/, '')))) return true;
  if (joined && joined.start >= start.length) return false;
  if (
    /^(?:\[?\.\]|\]|\[:|\[\/)/.test(rest) ||
    /\[[.:]?$/.test(start) ||
    (/\[(?:\.|:|:\/\/)\]$|:\/\/$/.test(start) && !isComplete(start))
  )
    return true;
  const isWord = /^\p{L}+[.,;:]?$/u.test(rest);
  const restIsValue = valueIn(rest)?.start === 0 && isComplete(rest);
  if (!isComplete(start)) {
    const looksLikeValue = SCHEME.test(start) || /\w(?:\.|\[\.\])\w/.test(start);
    // A sentence ends in a dot too, and a heading is a word too.
    if (/^\p{Lu}\p{Ll}/u.test(rest) || /^(?:e\.g|i\.e)\.$|[,;:)]$/.test(start)) return false;
    if (!joined) return isForced && isAlone && looksLikeValue;
    if (!restIsValue)
      return (
        (looksLikeValue || isForced) &&
        isComplete(start + rest) &&
        (isForced || /[.-]$/.test(start) || !isWord || SCHEME.test(start))
      );
    if (start.endsWith('-')) return hasNoRoom;
    return looksLikeValue
      ? isForced || SCHEME.test(start) || (hasNoRoom && start.endsWith('.'))
      : isForced && /^[a-z\d][a-z\d-]{11,}$/.test(start);
  }
  if (!joined || /[,;)]$/.test(start) || /^\p{Lu}\p{Ll}+[.,;:]?$/u.test(rest) || /^(?:[-•*]|\d{1,3}[.)])$/.test(rest))
    return false;
  if (valueIn(start)!.type === 'url' || /^[/?]\w/.test(rest)) {
    if (restIsValue && !/[=-]$/.test(start)) return false;
    if (/[-=&?_%]$/.test(start)) return hasNoRoom;
    if (isForced) return isAlone || !isWord;
    return hasNoRoom && (/^[/?&=.%]\w/.test(rest) || (/[/.]$/.test(start) && /\w[/=?_]|\w\.[a-z]|\d/.test(rest)));
  }
  return isForced && !restIsValue && isComplete(start + rest) && joined.start === valueIn(start)!.start;
}

/** `links` are the page's link annotations, which spell out the URLs that they cover. */
export function joinWrappedValues(segments: Segment[], links: string[], pageWidth: number): void {
  const below = linesBelow(segments);
  // Joining changes the text, so the layout is judged on a copy.
  const drawn = segments.map((segment) => ({ ...segment }));
  const asDrawn = new Map(segments.map((segment, at) => [segment, drawn[at]!]));
  const hashes = new Set(segments.filter((start) => below.has(start) && joinHash(segments, start, below)));
  for (const start of segments) {
    if (hashes.has(start) && isOneWord(start) && !/[.:]/.test(start.text)) continue;
    let line = start;
    for (let count = 0, next; count < MOST_LINES && (next = below.get(line)); count++, line = next) {
      const [first, rest, isAlone] = [lastWord(start), firstWord(next), isOneWord(next)];
      if (!first || !rest || !/[.:/[-]/.test(first + rest.slice(0, -1))) break;
      const upper = asDrawn.get(line)!;
      // The lines of a cell are evenly spaced, and closer together than two rows are.
      const after = below.get(next);
      const pitch = line === start ? after && next.y - after.y : start.y - below.get(start)!.y;
      if (pitch && line.y - next.y > 1.15 * pitch && isOneWord(upper)) break;
      const isForced = isOneWord(upper) && isFull(drawn, upper, letterWidth(upper), pageWidth);
      const hasNoRoom = isForced || isFull(drawn, upper, letterWidth(upper) * rest.length, pageWidth);
      if (!continues(first, rest, { links, isForced, hasNoRoom, isAlone })) break;
      moveUp(start, next);
      if (!isAlone) break;
    }
  }
}

/** Joins a hash whose table row goes on at the top of the next page. */
export function joinAcrossPages(page: Segment[], next: Segment[]): void {
  const start = page.findLast((segment) => hexAtEnd(segment).length >= 16);
  const rest =
    start &&
    next.find(
      (segment) =>
        overlap(segment, start) && /^[\da-f]{4,}$/i.test(segment.text.trim()) && /\D/.test(segment.text.trim()),
    );
  if (!rest) return;
  const { length } = hexAtStart(rest);
  if (!HASH_LENGTHS.includes(length) && HASH_LENGTHS.includes(hexAtEnd(start).length + length)) moveUp(start, rest);
}
