// Builds runs. A run is text that the user sees as one line or paragraph, even if it is spread over several nodes.
import { separatesText, type Edge } from './elements';
import { touches } from './geometry';

/** The link and the `title` that a text node gets from its ancestors. */
export type TextContext = { link?: HTMLAnchorElement; title?: string };

/** The part of one text node that is in a run. It starts at offset `from` in the node and at offset `at` in the run. */
export type Piece = TextContext & { node: Text; from: number; at: number; length: number; nodeLength: number };

/**
 * `cutBefore` and `cutAfter` mean that the run continues in text that was not read, so a value at that end may be
 * incomplete.
 */
export type Run = { text: string; pieces: Piece[]; cutBefore: boolean; cutAfter: boolean };

const isSpace = (code: number) => !(code > 32);

export function createRunBuilder(onRun: (run: Run) => void) {
  let text = '';
  let pieces: Piece[] = [];
  let edges: Edge[] = [];
  let cutBefore = false;
  // Tracked separately, because reading a character of `text` would make the engine flatten the string after each
  // addition.
  let endsInSpace = true;

  function end(isCut = false): void {
    if (pieces.length) {
      onRun({ text, pieces, cutBefore, cutAfter: isCut });
      text = '';
      pieces = [];
    }
    if (edges.length) edges = [];
    cutBefore = isCut;
    endsInSpace = true;
  }

  /** Separates two texts but keeps them in one run, so that the finder can still use each as context for the other. */
  function separate(by: ' ' | '\n'): void {
    if (pieces.length) text += by;
    else cutBefore = false;
    endsInSpace = true;
  }

  function isApart(node: Text, from: number, part: string, title?: string): boolean {
    const last = pieces.at(-1);
    // A console that truncates the middle of a value renders the two ends as separate boxes, and has the full value in
    // a title.
    if (!last || (title && last.title === title && title.includes(text.slice(last.at) + part))) return false;
    return separatesText(edges, () => touches(last.node, last.from + last.length, node, from));
  }

  function add(node: Text, data: string, from: number, to: number, { link, title }: TextContext): void {
    const part = data.slice(from, to);
    if (!part) return;
    if (!pieces.length && !part.trim()) return separate(' ');
    if (!endsInSpace && !isSpace(part.charCodeAt(0))) {
      const before = pieces.at(-1)?.link;
      if ((link && before && link !== before) || isApart(node, from, part, title)) separate(' ');
    }
    const piece = { node, from, at: text.length, length: part.length, nodeLength: data.length, link, title };
    // Most runs have one piece, and the first `push` to an empty array would allocate space for many.
    if (pieces.length) pieces.push(piece);
    else pieces = [piece];
    text += part;
    endsInSpace = isSpace(part.charCodeAt(part.length - 1));
    if (edges.length) edges = [];
  }

  /** Emits a complete run in one step, for a cell with a single text node. Call `end` before this. */
  function addWholeRun(node: Text, data: string, { link, title }: TextContext): void {
    const piece = { node, from: 0, at: 0, length: data.length, nodeLength: data.length, link, title };
    if (data) onRun({ text: data, pieces: [piece], cutBefore: false, cutAfter: false });
  }

  return {
    add,
    addWholeRun,
    end,
    separate,
    edge: (element: Element, side: Edge['side'], isBox: boolean) =>
      void (endsInSpace || edges.push({ element, side, isBox })),
    length: () => text.length,
  };
}

/** Returns the pieces that contain the run's text between two offsets. */
export function piecesOf({ pieces }: Run, start: number, end: number): readonly Piece[] {
  const first = pieces[0];
  if (pieces.length === 1 && first && first.at < end && first.at + first.length > start) return pieces;
  let [low, high] = [0, pieces.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((pieces[middle]?.at ?? 0) <= start) low = middle;
    else high = middle;
  }
  for (high = low; (pieces[high]?.at ?? end) < end;) high++;
  return pieces.slice(low, high).filter(({ at, length }) => at + length > start);
}
