// A PDF has no words or lines, only letters at places. This puts them together.

/** What the library gives for a run of letters. `transform` is its matrix on the page. */
type TextItem = { str: string; transform: number[]; width: number };

/**
 * The text of one line in one column or table cell. Places are measured along the text's own direction, and `y` grows
 * upwards. `size` is that of the font. `order` is its place in the file, which is the reading order.
 */
export type Segment = {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  angle: number;
  order: number;
};

// Gaps, as a share of the font size.
const WORD_GAP = 0.15;
const CELL_GAP = 0.45;
/** In justified text, a space can be wider than the gap between two cells. */
const WIDEST_SPACE = 4;
const SAME_LINE = 0.15;

export const isOnSameLine = (a: Segment, b: Segment, share = SAME_LINE): boolean =>
  a.angle === b.angle && Math.abs(a.y - b.y) <= share * Math.max(a.size, b.size);

/** Such a word may fill its cell. */
const endsInLongWord = ({ text }: Segment): boolean => /\S{12}$/.test(text.slice(-12));

function placed({ str, transform, width }: TextItem, order: number): Segment {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const turn = Math.atan2(b, a);
  const left = x * Math.cos(turn) + y * Math.sin(turn);
  const size = Math.hypot(c, d) || 1;
  return {
    text: str,
    left,
    right: left + width,
    y: y * Math.cos(turn) - x * Math.sin(turn),
    size,
    angle: Math.round((turn * 180) / Math.PI),
    order,
  };
}

function segmentsOfLine(runs: Segment[], startsColumn: (run: Segment) => boolean): Segment[] {
  const gaps = runs.map((run, at) => (at ? (run.left - runs[at - 1]!.right) / run.size : Infinity));
  // All the spaces of a justified line are equally wide.
  const isSpace = (at: number) => [at - 1, at + 1].some((other) => Math.abs(gaps[other]! - gaps[at]!) < 0.03);
  const segments: Segment[] = [];
  runs.forEach((run, at) => {
    const [last, gap] = [segments.at(-1), gaps[at]!];
    // Some programs make bold text by drawing it twice.
    if (last && gap < -0.5 && last.text.endsWith(run.text) && Math.abs(run.right - last.right) < run.size / 4) return;
    if (!last || gap < -1) return void segments.push({ ...run });
    const mayBeCell = !isSpace(at) && (startsColumn(run) || endsInLongWord(last) || /^\S{24}/.test(run.text));
    // A run that was drawn at another time is in another cell, however close it is.
    const widestGap = Math.abs(run.order - last.order) > 1 ? WORD_GAP : mayBeCell ? CELL_GAP : WIDEST_SPACE;
    if (gap > widestGap) segments.push({ ...run });
    else
      Object.assign(last, {
        text: last.text + (gap > WORD_GAP ? ' ' : '') + run.text,
        right: run.right,
        order: run.order,
      });
  });
  return segments;
}

/** The segments of a page, from the top down and from left to right. */
export function segmentsOf(items: TextItem[]): Segment[] {
  const runs = items.filter(({ str }) => str.trim()).map(placed);
  const lines: Segment[][] = [];
  for (const run of runs.toSorted((a, b) => a.angle - b.angle || b.y - a.y)) {
    const line = lines.at(-1);
    if (line && isOnSameLine(line[0]!, run)) line.push(run);
    else lines.push([run]);
  }
  const starts = new Map<number, number>();
  for (const { left } of runs) starts.set(Math.round(left), (starts.get(Math.round(left)) ?? 0) + 1);
  const startsColumn = ({ left }: Segment) => starts.get(Math.round(left))! >= 3;
  return lines.flatMap((line) =>
    segmentsOfLine(
      line.toSorted((a, b) => a.left - b.left),
      startsColumn,
    ),
  );
}

/** A tab separates the cells of a row, so that the finder can tell columns. */
export function textOfPage(segments: Segment[]): string {
  const ordered = segments.filter(({ text }) => text.trim()).toSorted((a, b) => a.order - b.order);
  return ordered
    .map((segment, at) => {
      const before = ordered[at - 1];
      return (before ? (isOnSameLine(before, segment, 0.5) ? '\t' : '\n') : '') + segment.text;
    })
    .join('');
}
