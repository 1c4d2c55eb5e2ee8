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
const CELL_GAP = 0.5;
const COLUMN_GAP = 0.9;
const SAME_LINE = 0.15;

export const isOnSameLine = (a: Segment, b: Segment, share = SAME_LINE): boolean =>
  a.angle === b.angle && Math.abs(a.y - b.y) <= share * Math.max(a.size, b.size);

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

/** The segments of a page, from the top down and from left to right. */
export function segmentsOf(items: TextItem[]): Segment[] {
  const runs = items.map(placed).filter(({ text }) => text.trim());
  const lines: Segment[][] = [];
  for (const run of runs.toSorted((a, b) => a.angle - b.angle || b.y - a.y)) {
    const line = lines.at(-1);
    if (line && isOnSameLine(line[0]!, run)) line.push(run);
    else lines.push([run]);
  }
  return lines.flatMap((line) => {
    const segments: Segment[] = [];
    for (const run of line.toSorted((a, b) => a.left - b.left)) {
      const last = segments.at(-1);
      const gap = last ? (run.left - last.right) / run.size : Infinity;
      // Some programs make bold text by drawing it twice.
      if (last && gap < -0.5 && last.text.endsWith(run.text) && Math.abs(run.right - last.right) < run.size / 4)
        continue;
      // Cells can be close together. The next one was drawn at another time, or follows a word that fills its cell.
      const isNextCell =
        last &&
        (Math.abs(run.order - last.order) > 2
          ? gap > WORD_GAP
          : gap > CELL_GAP && /\S{12}$/.test(last.text.slice(-12)));
      if (!last || gap > COLUMN_GAP || gap < -1 || isNextCell) segments.push({ ...run });
      else Object.assign(last, { text: last.text + (gap > WORD_GAP ? ' ' : '') + run.text, right: run.right });
    }
    return segments;
  });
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
