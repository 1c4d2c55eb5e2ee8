import type { Box } from '@/lib/platform/messages/requests';

export type Area = { top: number; bottom: number; left: number; right: number };

/** One live range for all measuring: each one that exists slows the page's own changes. */
let measuringRange: Range | undefined;

/** The boxes of a stretch of text, one for each line. */
export function textBoxes(node: Node, from: number, to: number): DOMRect[] {
  measuringRange ??= new Range();
  // The page may have shortened the text since it was read.
  const length = node.nodeValue?.length ?? 0;
  measuringRange.setStart(node, Math.min(from, length));
  measuringRange.setEnd(node, Math.min(to, length));
  const boxes = Array.from(measuringRange.getClientRects());
  // Lets go of the node.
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

/** Long enough to hold a drawn character, where spaces collapse. */
const PROBE_LENGTH = 24;

/** Whether a long stretch of text lies wholly outside an area. Measuring all of it would cost a box for each line. */
export function isTextOutside(node: Text, from: number, to: number, area: Area): boolean {
  const first = textBoxes(node, from, from + PROBE_LENGTH)[0];
  if (first && first.top > area.bottom) return true;
  const last = textBoxes(node, to - PROBE_LENGTH, to).at(-1);
  if (last && last.bottom < area.top) return true;
  if (!first || !last || last.top >= first.bottom - 1) return false;
  return Math.max(first.right, last.right) < area.left || Math.min(first.left, last.left) > area.right;
}

/** Whether the text that begins in one node stands right against the text that ends in another. */
export function touches(before: Text, end: number, after: Text, start: number): boolean {
  const [[left], [right]] = [textBoxes(before, end - 1, end), textBoxes(after, start, start + 1)];
  return Boolean(
    left && right && Math.abs(right.left - left.right) <= 1.5 && left.top < right.bottom && right.top < left.bottom,
  );
}
