import type { Box } from '@/lib/platform/messages/shapes';

export type Area = { top: number; bottom: number; left: number; right: number };

/** One Range is reused for all measuring, because every live Range slows down the page's own DOM changes. */
let measuringRange: Range | undefined;

/** The boxes of a range of text, one for each line. */
export function textBoxes(node: Node, from: number, to: number): DOMRect[] {
  measuringRange ??= new Range();
  // The page may have shortened the text since it was read.
  const length = node.nodeValue?.length ?? 0;
  measuringRange.setStart(node, Math.min(from, length));
  measuringRange.setEnd(node, Math.min(to, length));
  const boxes = Array.from(measuringRange.getClientRects());
  // Releases the reference to the node.
  measuringRange.setStart(document, 0);
  measuringRange.collapse(true);
  return boxes.filter(({ height }) => height > 0);
}

export const viewport = (margin = 0): Area => ({
  top: -margin,
  left: -margin,
  bottom: innerHeight + margin,
  right: innerWidth + margin,
});

export const overlaps = (a: Area, b: Area): boolean =>
  a.bottom >= b.top && a.top <= b.bottom && a.right >= b.left && a.left <= b.right;

export const containsPoint = (box: Box, x: number, y: number, tolerance = 0): boolean =>
  x >= box.x - tolerance &&
  x <= box.x + box.width + tolerance &&
  y >= box.y - tolerance &&
  y <= box.y + box.height + tolerance;

export const plainBox = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

/** Long enough to include a rendered character where white space collapses. */
const PROBE_LENGTH = 24;
const REMEMBERED_FROM = 30_000;

/** The boxes of each long text's probes, relative to its parent's content. */
let probes = new WeakMap<Text, Map<number, Area[]>>();

/** Must be called whenever the page's layout may have changed. Scrolling does not change it. */
export const forgetProbes = (): void => void (probes = new WeakMap());

const moved = ({ top, bottom, left, right }: Area, x: number, y: number): Area => ({
  top: top + y,
  bottom: bottom + y,
  left: left + x,
  right: right + x,
});

/** The boxes of a few characters. Measuring them walks all the lines of their block, so in a long text they are remembered. */
export function probeAt(node: Text, from: number): Area[] {
  const parent = node.parentElement;
  if (!parent || node.length < REMEMBERED_FROM) return textBoxes(node, from, from + PROBE_LENGTH);
  const { left, top } = parent.getBoundingClientRect();
  const [x, y] = [left - parent.scrollLeft, top - parent.scrollTop];
  const known = probes.get(node) ?? new Map<number, Area[]>();
  const boxes = known.get(from) ?? textBoxes(node, from, from + PROBE_LENGTH).map((box) => moved(box, -x, -y));
  probes.set(node, known.set(from, boxes));
  return boxes.map((box) => moved(box, x, y));
}

/**
 * Whether a long range of text is completely outside an area. Only its two ends are measured, because measuring all of
 * it would create a box for each line.
 */
export function isTextOutside(node: Text, from: number, to: number, area: Area): boolean {
  const first = probeAt(node, from)[0];
  if (first && first.top > area.bottom) return true;
  const last = probeAt(node, to - PROBE_LENGTH).at(-1);
  if (last && last.bottom < area.top) return true;
  if (!first || !last || last.top >= first.bottom - 1) return false;
  return Math.max(first.right, last.right) < area.left || Math.min(first.left, last.left) > area.right;
}

/** Whether the text at the start of `after` is rendered directly next to the text at the end of `before`. */
export function touches(before: Text, end: number, after: Text, start: number): boolean {
  const [[left], [right]] = [textBoxes(before, end - 1, end), textBoxes(after, start, start + 1)];
  return Boolean(
    left && right && Math.abs(right.left - left.right) <= 1.5 && left.top < right.bottom && right.top < left.bottom,
  );
}
