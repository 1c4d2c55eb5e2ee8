// Scrolls a mark to where the user can see it.
import { viewport } from '../text/geometry';
import { boxesOf, clippingAncestors, isUnobscured, parentElementOf, type Mark } from './mark';

/**
 * Scrolls each ancestor that hides the mark, or that has it within `margin` of its edge. Scrolling the mark's element
 * into view is not enough, because that element may be a whole log.
 */
function scrollAncestors(mark: Mark, margin: number): void {
  for (const scroller of [...clippingAncestors(mark), window]) {
    const [box] = boxesOf(mark);
    if (!box) return;
    const { top, bottom, left, right } = scroller instanceof Element ? scroller.getBoundingClientRect() : viewport();
    // A box that the user cannot scroll is moved only if it hides the mark.
    const room = scroller instanceof Element && /hidden|clip/.test(getComputedStyle(scroller).overflowY) ? 0 : margin;
    scroller.scrollBy({
      top: box.top < top + room || box.bottom > bottom - room ? box.top - (top + bottom - box.height) / 2 : 0,
      left: box.left < left || box.left > right - Math.min(box.width, 80) ? box.left - (3 * left + right) / 4 : 0,
      behavior: 'instant',
    });
  }
}

/** A mark that a fixed header or footer covers, even in part, is moved to the middle. Says whether it has moved. */
export function bringIntoView(mark: Mark, margin = 0): boolean {
  const [before] = boxesOf(mark);
  scrollAncestors(mark, margin);
  if (!isUnobscured(mark, 0.1) || !isUnobscured(mark, 0.9)) scrollAncestors(mark, Infinity);
  // Only `scrollIntoView` can scroll the frames that contain this frame.
  const parent = window === top ? undefined : parentElementOf(mark);
  if (parent && parent.offsetHeight < innerHeight)
    parent.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const [after] = boxesOf(mark);
  return after?.y !== before?.y || after?.x !== before?.x;
}
