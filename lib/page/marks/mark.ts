import { keyOf } from '@/lib/intel/indicator';
import type { Verdict } from '@/lib/intel/findings';
import { overallVerdict } from '@/lib/intel/verdict';
import { otherHalf } from '@/lib/platform/messages/card-content';
import { NON_TEXT_TAGS } from '../text/elements';
import { ancestorsOf, elementAt, cardHosts } from '../text/flat-tree';
import { containsPoint, overlaps, textBoxes, viewport } from '../text/geometry';
import { piecesOf, type Piece, type Run } from '../text/runs';
import type { Find } from './finds';

/**
 * A value in the page. It has a range for each node that holds a part of it. One that was cut short has no key, and a
 * link whose halves are on different sites has the other half's too.
 */
export type Mark = Find & {
  run: Run;
  key?: string;
  otherKey?: string;
  ranges: StaticRange[];
  /** The painter's own notes: the mark's tone in the page, the last painting that wanted it, and how many have. */
  painted?: Tone;
  lastPainting: number;
  paintings: number;
};

export type Tone = Verdict | 'found';

/** Enough to see that `example.com` has become `example.com.example.net`. */
const CONTEXT_LENGTH = 2;

function rangeIn({ node, from, at, length }: Piece, start: number, end: number): StaticRange {
  const startOffset = from + Math.max(0, start - at);
  const endOffset = from + Math.min(length, end - at);
  return new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
}

const rangesIn = (run: Run, start: number, end: number) =>
  piecesOf(run, start, end).map((piece) => rangeIn(piece, start, end));

export function createMark(run: Run, { start, end, subject }: Find): Mark {
  const other = otherHalf(subject);
  const only = run.pieces.length === 1 && run.pieces[0];
  const ranges = only ? [rangeIn(only, start, end)] : rangesIn(run, start, end);
  const key = subject.indicator && keyOf(subject.indicator);
  return {
    start,
    end,
    subject,
    run,
    key,
    otherKey: other && keyOf(other),
    ranges,
    painted: undefined,
    lastPainting: 0,
    paintings: 0,
  };
}

/** A loop and not `map`: a closure for each cell is garbage, and collecting that is what overruns a frame. */
export function createMarks(run: Run, finds: readonly Find[]): Mark[] {
  const marks = Array<Mark>(finds.length);
  for (let at = 0; at < finds.length; at++) marks[at] = createMark(run, finds[at]!);
  return marks;
}

/** Whether the page still shows the mark's value there. Text elsewhere in the node may have changed, as in a log. */
export const isUnchanged = ({ run, start, end }: Mark): boolean =>
  piecesOf(run, start, end).every(({ node, from, at, length, nodeLength }) => {
    const before = Math.max(0, start - at - CONTEXT_LENGTH);
    const text = run.text.slice(at + before, Math.min(at + length, end + CONTEXT_LENGTH));
    const isAtEnd = from + Math.min(length, end - at) === nodeLength;
    return (
      node.isConnected &&
      from + before < node.length &&
      node.substringData(from + before, text.length + Number(isAtEnd)) === text
    );
  });

/** A link takes the colour of its worse half, and is not green for the sake of one half. */
export function toneOfMark({ key, otherKey }: Mark, toneOf: (key: string) => Verdict | undefined): Verdict | undefined {
  const tone = key === undefined ? undefined : toneOf(key);
  return otherKey === undefined ? tone : overallVerdict(tone === 'benign' ? undefined : tone, toneOf(otherKey));
}

const nodesOf = ({ run, start, end }: Mark) => piecesOf(run, start, end).map(({ node }) => node);

export const parentElementOf = (mark?: Mark): HTMLElement | null =>
  mark?.ranges[0]?.startContainer.parentElement ?? null;

export const boxesOf = (mark: Mark): DOMRect[] =>
  isUnchanged(mark)
    ? mark.ranges.flatMap((range) => textBoxes(range.startContainer, range.startOffset, range.endOffset))
    : [];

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

function isTransparent(element: Element): boolean {
  const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
  return (
    opacity === '0' ||
    (backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none' && !NON_TEXT_TAGS.has(element.localName))
  );
}

/** A clickable row often lies under a link that is stretched over it and draws nothing. */
function showsThrough(mark: Mark, x: number, y: number): boolean {
  const root = nodesOf(mark)[0]?.getRootNode();
  const stack = root instanceof Document || root instanceof ShadowRoot ? root.elementsFromPoint(x, y) : [];
  const at = stack.findIndex((element) => isUncovered(mark, element));
  return at >= 0 && stack.slice(0, at).every((element) => isTransparent(element) && !cardHosts.has(element));
}

export type MarkHit = { mark: Mark; box: DOMRect; top: Element };

/** The mark that can be seen at a point, where `top` is the element that takes the pointer. */
export function markAt(marks: readonly Mark[], x: number, y: number, top: Element | null): MarkHit | undefined {
  if (!top || cardHosts.has(top)) return undefined;
  for (const mark of marks) {
    const box = boxesOf(mark).find((each) => containsPoint(each, x, y, 1));
    if (box && (isUncovered(mark, top) || showsThrough(mark, x, y))) return { mark, box, top };
  }
  return undefined;
}

/** Whether nothing of the page covers a mark. This takes a hit test, which is slow on a huge page. */
export function isInSight(mark: Mark): boolean {
  const [box] = boxesOf(mark);
  if (!box) return false;
  const [x, y] = [box.left + Math.min(box.width / 2, 20), box.top + box.height / 2];
  const top = elementAt(x, y);
  return top !== null && (cardHosts.has(top) || markAt([mark], x, y, top) !== undefined);
}

/** The elements around a mark that hide what is outside them. */
function clippingAncestors(mark: Mark): Element[] {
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
    clippingAncestors(mark).every((clip) => overlaps(box, clip.getBoundingClientRect()))
  );
}

/** Scrolls each scroller around a mark that hides it. Its element may be a whole log, so that is not enough to show. */
export function bringIntoView(mark: Mark): void {
  for (const scroller of [...clippingAncestors(mark), window]) {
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
  const parent = window === top ? undefined : parentElementOf(mark);
  if (parent && parent.offsetHeight < innerHeight)
    parent.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}
