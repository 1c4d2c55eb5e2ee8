// Works out which line continues which, in a paragraph or a table cell. A PDF does not say, so the layout must show it.
import { isOnSameLine, type Segment } from './layout';

/** How many segments before and after one can be its neighbours. A page with more than that on a line is a chart. */
const NEAR = 40;
/** Two rows of a table are at least this much further apart than two lines of a cell. */
const ROW_SPACING = 1.15;
/** The right margin starts here, as a share of the page's width. */
const MARGIN = 0.85;

export type Line = {
  segment: Segment;
  /** The text as it was drawn. The segment's text changes when values are joined. */
  drawn: string;
  next?: Line;
  /** The layout shows that `next` is in the same table cell, and not only below this line. */
  isSameCell?: boolean;
  /** How much more would have fitted on the line. It is Infinity if nothing shows where the line had to end. */
  room: () => number;
};

export const overlap = (a: Segment, b: Segment): boolean => a.angle === b.angle && a.left < b.right && b.left < a.right;
export const letterWidth = ({ segment, drawn }: Line): number => (segment.right - segment.left) / drawn.length;

const startsAlike = (a: Segment, b: Segment): boolean => a.angle === b.angle && Math.abs(a.left - b.left) < 2;
const isCentredAlike = (a: Segment, b: Segment): boolean =>
  a.angle === b.angle && Math.abs(a.left + a.right - b.left - b.right) < 4;

function roomOn(line: Segment, letter: number, segments: Segment[], pageWidth: number): number {
  const beside = segments.filter((each) => each.left >= line.right - letter && isOnSameLine(each, line, 8));
  const wall = Math.min(pageWidth, ...beside.filter((each) => !startsAlike(each, line)).map(({ left }) => left));
  const within = segments.filter((each) => each.right <= wall + letter);
  const [aligned, centred] = [
    within.filter((each) => startsAlike(each, line)),
    within.filter((each) => isCentredAlike(each, line)),
  ];
  const column = centred.length > aligned.length ? centred : aligned;
  const widths = column.map(({ left, right }) => right - left).toSorted((a, b) => b - a);
  const [widest = 0, second = 0] = widths;
  // The longest line of a list is as wide as its own column, so another line, a cell or the margin must show the edge.
  const hasEdge =
    widest - second < 1.5 * letter || wall - line.left - widest < 4 * letter || line.left + widest > MARGIN * pageWidth;
  return hasEdge ? widest - (line.right - line.left) : Infinity;
}

function unlinkRows(lines: Line[], near: (at: number) => Segment[]): void {
  const ranks = new Map(lines.toSorted((a, b) => a.segment.order - b.segment.order).map((line, rank) => [line, rank]));
  const isDrawnNext = (line: Line) => ranks.get(line.next!) === ranks.get(line)! + 1;
  const besides = ({ segment: upper, next }: Line, at: number) =>
    near(at).filter(
      (each) =>
        !overlap(each, upper) &&
        !overlap(each, next!.segment) &&
        each.y < upper.y + 8 * upper.size &&
        each.y > next!.segment.y - 8 * upper.size,
    );
  // Most programs draw all lines of a cell before the next cell. Others draw one line of every cell at a time.
  const isByCell = lines.some(
    (line, at) =>
      line.next &&
      isDrawnNext(line) &&
      besides(line, at).some(
        (each) => each.y > line.next!.segment.y + each.size / 3 && each.order > line.next!.segment.order,
      ),
  );
  const gaps = new Map(lines.map((line) => [line, line.next ? line.segment.y - line.next.segment.y : Infinity]));
  lines.forEach((line, at) => {
    if (!line.next) return;
    const { segment, next } = line;
    const beside = besides(line, at);
    const lineGap = Math.min(
      ...lines
        .slice(Math.max(0, at - NEAR), at + NEAR)
        .filter((each) => overlap(each.segment, segment) && each.segment.size === segment.size)
        .map((each) => gaps.get(each)!),
    );
    const hasCellBetween = beside.some((each) => each.order > segment.order && each.order < next.segment.order);
    if (isByCell ? hasCellBetween : gaps.get(line)! > ROW_SPACING * lineGap) line.next = undefined;
    else
      line.isSameCell = beside.length > 0 && !beside.some((each) => isOnSameLine(each, next.segment, 0.3) && !isByCell);
  });
}

/** `segments` are those of one page, from the top down. */
export function linesOf(segments: Segment[], pageWidth: number): Line[] {
  const lines = segments.map((segment) => {
    const line: Line = {
      segment,
      drawn: segment.text.trim(),
      room: () => roomOn(segment, letterWidth(line), segments, pageWidth),
    };
    return line;
  });
  lines.forEach((line, at) => {
    const { y, size } = line.segment;
    const lower = lines
      .slice(at + 1, at + NEAR)
      .find(({ segment }) => y - segment.y > size / 2 && overlap(line.segment, segment));
    if (lower && y - lower.segment.y < 2.1 * size) line.next = lower;
  });
  unlinkRows(lines, (at) => segments.slice(Math.max(0, at - NEAR), at + NEAR));
  return lines;
}

/** Links the last line of each column to the first one on the next page, past footers, headers and column headings. */
export function linkPages(page: Line[], next: Line[]): void {
  const isInColumn = (a: Line, b: Line) =>
    a.segment.size === b.segment.size && (startsAlike(a.segment, b.segment) || isCentredAlike(a.segment, b.segment));
  const isTitle = ({ drawn }: Line) =>
    /^(?:\p{Lu}[\p{L}\d:-]*(?: |$)|\d{1,4}$)/u.test(drawn) && !/^[\dA-F]{4,}$/.test(drawn);
  const bottom = page.slice(-NEAR).filter((line) => !isTitle(line) || line.drawn.length > 40);
  const top = next.slice(0, NEAR).filter((line) => !isTitle(line) || /^\d+$/.test(line.drawn));
  bottom.forEach((line, at) => {
    const isLast =
      !line.next && !bottom.slice(at + 1).some((each) => overlap(each.segment, line.segment) && isInColumn(each, line));
    if (isLast && line.segment.y - page.at(-1)!.segment.y < 12 * line.segment.size)
      line.next = top.find((each) => isInColumn(each, line));
  });
}

export const lastWord = ({ segment }: Line): string => segment.text.trimEnd().split(' ').at(-1)!;
export const firstWord = ({ segment }: Line): string => segment.text.trimStart().split(' ', 1)[0]!;
export const isOneWord = ({ drawn }: Line): boolean => !drawn.includes(' ');

/** Moves the first word of each further line to the end of the first line. */
export function joinLines([first, ...others]: Line[]): void {
  for (const line of others) {
    const word = firstWord(line);
    first!.segment.text = first!.segment.text.trimEnd() + word;
    line.segment.text = line.segment.text.trimStart().slice(word.length);
  }
}
