// Tells a value in a column from one in prose. Below a column, a card would cover the rows that the user wants next.
import type { Box } from '@/lib/platform/messages/shapes';
import { boxesOf, parentElementOf, type Mark } from '../marks/mark';

const CELL = 'td, th, [role=row], [role=gridcell], [role=cell]';
/** About the height of a card. The values within this distance are those that it could cover. */
const REACH_PX = 260;
/** How far apart two rows may be, in lines of text. */
const ROW_GAP_LINES = 5;

type Placed = { mark: Mark; box: DOMRect };

/** Whether the text is a line of its own: a short block, or a line of a log. */
function isLine({ mark, box }: Placed): boolean {
  let block = parentElementOf(mark);
  while (block && /^(inline|contents)$/.test(getComputedStyle(block).display)) block = block.parentElement;
  if (!block) return false;
  return /^(pre|nowrap)$/.test(getComputedStyle(block).whiteSpace) || block.clientHeight < 3 * box.height;
}

/** The mark's box, widened to all the values above and below it. Returns nothing for a value in prose. */
export function columnOf(mark: Mark, box: DOMRect, marks: readonly Mark[]): Box | undefined {
  const near = marks
    .flatMap((each) => boxesOf(each).map((other): Placed => ({ mark: each, box: other })))
    .filter(
      ({ box: { top, left, right } }) => Math.abs(top - box.top) < REACH_PX && left < box.right && right > box.left,
    );
  const isNextRow = (other: Placed) => {
    const gap = Math.abs(other.box.top - box.top);
    if (other.mark === mark || gap < box.height / 2 || gap > ROW_GAP_LINES * box.height) return false;
    return Math.abs(other.box.left - box.left) < 2 || (isLine(other) && isLine({ mark, box }));
  };
  const cell = parentElementOf(mark)?.closest(CELL);
  // A table that only lays out a page or an e-mail has tall cells.
  const isInRow = cell && cell.clientHeight < ROW_GAP_LINES * box.height;
  if (!isInRow && !near.some(isNextRow)) return undefined;
  const x = Math.min(box.left, ...near.map((each) => each.box.left));
  const right = Math.max(box.right, ...near.map((each) => each.box.right));
  return { x, y: box.y, width: right - x, height: box.height };
}
