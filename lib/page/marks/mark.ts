import { keyOf } from '@/lib/intel/indicator';
import type { Subject } from '@/lib/messages/requests';
import { ancestorsOf } from '../text/flat-tree';
import { holds, overlaps, textBoxes, viewport } from '../text/geometry';
import { isIntact, piecesOf, type Run } from '../text/runs';
import type { Find } from './finds';

/** A value in the page. It has a range for each node that holds a part of it; one that was cut short has no key. */
export type Mark = { subject: Subject; key?: string; ranges: StaticRange[]; run: Run };

export function markOf(run: Run, { start, end, subject }: Find): Mark {
  const ranges = piecesOf(run, start, end).map(
    ({ node, from, at, length }) =>
      new StaticRange({
        startContainer: node,
        startOffset: from + Math.max(0, start - at),
        endContainer: node,
        endOffset: from + Math.min(length, end - at),
      }),
  );
  return { subject, key: subject.indicator && keyOf(subject.indicator), ranges, run };
}

const nodesOf = ({ ranges }: Mark) =>
  ranges.map(({ startContainer }) => startContainer).filter((node) => node instanceof Text);

export const holderOf = (mark?: Mark): HTMLElement | null => mark?.ranges[0]?.startContainer.parentElement ?? null;

export const boxesOf = ({ run, ranges }: Mark): DOMRect[] =>
  isIntact(run) ? ranges.flatMap((range) => textBoxes(range.startContainer, range.startOffset, range.endOffset)) : [];

export const isSamePlace = ({ ranges: [a] }: Mark, { ranges: [b] }: Mark): boolean =>
  a?.startContainer === b?.startContainer && a?.startOffset === b?.startOffset;

/** Whether `top`, the element that takes the pointer at some point, is the one that holds the mark's text. */
function isUncovered(mark: Mark, top: Element): boolean {
  return nodesOf(mark).some((node) => {
    for (const element of ancestorsOf(node)) {
      if (element === top) return true;
      // Slots have no box, and text that ignores the pointer leaves it to the element behind.
      const { display, pointerEvents } = getComputedStyle(element);
      if (display !== 'contents' && pointerEvents !== 'none') break;
    }
    return false;
  });
}

/** The mark at a point, where `top` is the element that takes the pointer. */
export function markAt(
  marks: readonly Mark[],
  x: number,
  y: number,
  top: Element | null,
): { mark: Mark; box: DOMRect } | undefined {
  if (!top) return undefined;
  const isAround = (node: Text) =>
    top.contains(node) || node.assignedSlot !== null || node.getRootNode() !== top.getRootNode();
  for (const mark of marks) {
    const box = nodesOf(mark).some(isAround) && boxesOf(mark).find((each) => holds(each, x, y, 1));
    if (box && isUncovered(mark, top)) return { mark, box };
  }
  return undefined;
}

/** The elements around a mark that hide what is outside them. */
function clipsOf(mark: Mark): Element[] {
  const [node] = nodesOf(mark);
  const isClip = (element: Element) =>
    element !== document.documentElement && getComputedStyle(element).overflow !== 'visible';
  const hasOwnOverflow = getComputedStyle(document.documentElement).overflow !== 'visible';
  // The body's overflow passes to the window unless the root has its own.
  return node
    ? [...ancestorsOf(node)].filter((each) => isClip(each) && (hasOwnOverflow || each !== document.body))
    : [];
}

export function isOnScreen(mark: Mark): boolean {
  const [box] = boxesOf(mark);
  return (
    box !== undefined &&
    overlaps(box, viewport()) &&
    clipsOf(mark).every((clip) => overlaps(box, clip.getBoundingClientRect()))
  );
}

/** Scrolls each scroller around a mark that hides it. Its element may be a whole log, so that is not enough to show. */
export function bringIntoView(mark: Mark): void {
  for (const scroller of [...clipsOf(mark), window]) {
    const [box] = boxesOf(mark);
    if (!box) return;
    const { top, bottom, left, right } = scroller instanceof Element ? scroller.getBoundingClientRect() : viewport();
    scroller.scrollBy({
      top: box.top < top || box.bottom > bottom ? box.top - (top + bottom - box.height) / 2 : 0,
      left: box.left < left || box.left > right - Math.min(box.width, 80) ? box.left - (3 * left + right) / 4 : 0,
      behavior: 'instant',
    });
  }
  // Only the browser can scroll the frames around this one.
  const holder = window === top ? undefined : holderOf(mark);
  if (holder && holder.offsetHeight < innerHeight)
    holder.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}
