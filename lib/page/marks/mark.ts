import { keyOf } from '@/lib/intel/indicator';
import type { Verdict } from '@/lib/intel/findings';
import { isThreat, overallVerdict } from '@/lib/intel/verdict';
import { otherHalf } from '@/lib/platform/messages/card-content';
import { NON_TEXT_TAGS } from '../text/elements';
import { ancestorsOf, elementAt, cardHosts } from '../text/flat-tree';
import { containsPoint, overlaps, textBoxes, viewport } from '../text/geometry';
import { piecesOf, type Piece, type Run } from '../text/runs';
import type { Find } from './finds';

/**
 * A value found in the page. It has one range for each text node that contains part of it. A truncated value has no
 * `key`. If a link's text and target are on different sites, `otherKey` is the key of the one that is not the subject.
 */
export type Mark = Find & {
  run: Run;
  key?: string;
  otherKey?: string;
  ranges: StaticRange[];
  /** Set by the painter: the tone that the mark has in the page, and the number of the last painting that included it. */
  painted?: Tone;
  lastPainting: number;
};

/** `found` is the neutral mark. */
export type Tone = Verdict | 'cleared' | 'found';

/**
 * How many characters around a value are compared. This is enough to notice that `example.com` has become
 * `example.com.example.net`.
 */
const CONTEXT_LENGTH = 2;

function rangeIn({ node, from, at, length }: Piece, start: number, end: number): StaticRange {
  const startOffset = from + Math.max(0, start - at);
  const endOffset = from + Math.min(length, end - at);
  return new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
}

const rangesIn = (run: Run, start: number, end: number) =>
  piecesOf(run, start, end).map((piece) => rangeIn(piece, start, end));

export function createMark(run: Run, { start, end, subject, isInternal }: Find): Mark {
  const other = otherHalf(subject);
  const only = run.pieces.length === 1 && run.pieces[0];
  const ranges = only ? [rangeIn(only, start, end)] : rangesIn(run, start, end);
  const key = subject.indicator && keyOf(subject.indicator);
  return {
    start,
    end,
    subject,
    isInternal,
    run,
    key,
    otherKey: other && keyOf(other),
    ranges,
    painted: undefined,
    lastPainting: 0,
  };
}

/**
 * Uses a loop instead of `map`. A closure for each cell creates garbage, and garbage collection is what makes a frame
 * run over its time.
 */
export function createMarks(run: Run, finds: readonly Find[]): Mark[] {
  const marks = Array<Mark>(finds.length);
  for (let at = 0; at < finds.length; at++) marks[at] = createMark(run, finds[at]!);
  return marks;
}

/**
 * Whether the page still shows the mark's value in the same position. Other text in the node may have changed, as in a
 * log.
 */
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

/**
 * If a link's text and target are on different sites, a threat in either one sets the colour. Such a link is never
 * green, because a benign verdict covers only one of the two.
 */
export function toneOfMark({ key, otherKey }: Mark, toneOf: (key: string) => Tone | undefined): Tone | undefined {
  const tone = key === undefined ? undefined : toneOf(key);
  if (otherKey === undefined) return tone;
  const otherTone = toneOf(otherKey);
  return overallVerdict(
    isThreat(tone) || tone === 'unknown' ? tone : undefined,
    isThreat(otherTone) ? otherTone : undefined,
  );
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

/**
 * Whether `top`, the element that receives pointer events at some point, is the element that contains the mark's text.
 */
function isUncovered(mark: Mark, top: Element): boolean {
  return nodesOf(mark).some((node) => {
    for (const element of ancestorsOf(node)) {
      if (element === top) return true;
      // A slot has no box, and text with `pointer-events: none` passes the pointer to the element behind it.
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

/**
 * Whether only transparent elements cover the mark at this point. A clickable row often has an invisible link stretched
 * over it.
 */
function showsThrough(mark: Mark, x: number, y: number): boolean {
  const root = nodesOf(mark)[0]?.getRootNode();
  const stack = root instanceof Document || root instanceof ShadowRoot ? root.elementsFromPoint(x, y) : [];
  const at = stack.findIndex((element) => isUncovered(mark, element));
  return at >= 0 && stack.slice(0, at).every((element) => isTransparent(element) && !cardHosts.has(element));
}

export type MarkHit = { mark: Mark; box: DOMRect; top: Element };

/** Returns the mark that is visible at a point. `top` is the element that receives pointer events there. */
export function markAt(marks: readonly Mark[], x: number, y: number, top: Element | null): MarkHit | undefined {
  if (!top || cardHosts.has(top)) return undefined;
  for (const mark of marks) {
    const box = boxesOf(mark).find((each) => containsPoint(each, x, y, 1));
    if (box && (isUncovered(mark, top) || showsThrough(mark, x, y))) return { mark, box, top };
  }
  return undefined;
}

/**
 * Whether the mark is visible and no element of the page covers it. This needs a hit test, which is slow on a huge
 * page.
 */
export function isUnobscured(mark: Mark, shareOfHeight = 0.5): boolean {
  const [box] = boxesOf(mark);
  if (!box) return false;
  const [x, y] = [box.left + Math.min(box.width / 2, 20), box.top + box.height * shareOfHeight];
  const top = elementAt(x, y);
  return top !== null && (cardHosts.has(top) || markAt([mark], x, y, top) !== undefined);
}

/** The ancestors of a mark that clip their overflow. */
export function clippingAncestors(mark: Mark): Element[] {
  const [node] = nodesOf(mark);
  const isClip = (element: Element) =>
    element !== document.documentElement && getComputedStyle(element).overflow !== 'visible';
  const hasOwnOverflow = getComputedStyle(document.documentElement).overflow !== 'visible';
  // The body's `overflow` applies to the window, unless the root element sets its own.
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
