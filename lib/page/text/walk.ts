// Reads the page's drawn text as runs: all of it, or only what lies in an area. It yields whenever `pause` says so.
import { flowOf, isClippedAway, isHidden, isTypable, UNDRAWN, UNREAD } from './elements';
import { ownHosts, shadowOf } from './flat-tree';
import { isStretchOutside, overlaps, type Area } from './geometry';
import { childrenNear, isLongList } from './long-lists';
import { gatherRuns, type Run, type Setting } from './runs';

export type Reader = {
  area?: Area;
  pause: () => boolean;
  onRun: (run: Run) => void;
  onShadowRoot?: (root: ShadowRoot) => void;
  /** Hears of each element in the area, and of its box if it is a block. Returning false keeps the walk out of it. */
  onEnter?: (element: Element, block?: DOMRect) => boolean;
  onLeave?: (element: Element) => void;
  /** Something was not read because it lies outside the area. */
  onLeftOut?: () => void;
};

type Walk = Reader & { runs: ReturnType<typeof gatherRuns> };
type Place = Setting & { depth: number; titleDepth: number; isFlexRow?: boolean };

/** Text longer than this is halved until its parts are in or out of the area. */
const LONG_TEXT = 2048;
/** A run is ended at the next break after this length, so that no one search is long. */
const LONG_RUN = 16_384;

/** Deeper than the HTML parser goes, and well short of the stack's end. */
const DEEPEST = 600;
/** A `title` further out than this is about the row or the pane, and not about the value. */
const TITLE_REACH = 4;

function leaveOut(walk: Walk, isInLine: boolean): void {
  walk.runs.end(isInLine);
  walk.onLeftOut?.();
}

function* readStretch(walk: Walk, node: Text, data: string, from: number, to: number, place: Place): Generator<void> {
  if (walk.area && to - from > LONG_TEXT) {
    if (walk.pause()) yield;
    if (node.length !== data.length || isStretchOutside(node, from, to, walk.area)) return leaveOut(walk, true);
    // Halves fall on the same offsets as text is appended, so that the runs above stay as they were.
    const middle = from + 2 ** Math.floor(Math.log2(to - from - 1));
    yield* readStretch(walk, node, data, from, middle, place);
    return yield* readStretch(walk, node, data, middle, to, place);
  }
  let start = from;
  while (walk.runs.length() + to - start > LONG_RUN) {
    const earliest = start + Math.max(0, LONG_RUN - walk.runs.length());
    const ahead = data.slice(earliest, Math.min(to, earliest + LONG_RUN));
    const at = ahead.includes('\n') ? ahead.indexOf('\n') : ahead.search(/[\s",]/);
    const isLast = earliest + ahead.length === to;
    if (at < 0 && isLast && walk.runs.length() < 4 * LONG_RUN) break;
    const end = earliest + (at < 0 ? ahead.length : at + 1);
    walk.runs.add(node, data, start, end, place);
    walk.runs.end(at < 0);
    start = end;
    if (walk.pause()) yield;
  }
  walk.runs.add(node, data, start, to, place);
}

/** Goes on from a child that the page removes meanwhile, as a live table does with its oldest rows. */
function* allChildren(parent: Node): Generator<Node> {
  let restarts = 3;
  for (let node = parent.firstChild; node;) {
    const next: ChildNode | null = node.nextSibling;
    yield node;
    if (node.parentNode === parent) node = node.nextSibling;
    else if (!next || next.parentNode === parent) node = next;
    else node = restarts-- > 0 ? parent.firstChild : null;
  }
}

function childrenOf(element: Element, name: string, parent: Node): Iterable<Node> {
  if (name === 'details' && !element.hasAttribute('open')) return element.querySelectorAll(':scope > summary');
  const assigned = name === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
  return assigned?.length ? assigned : allChildren(parent);
}

function* readChildren(
  walk: Walk,
  element: Element,
  name: string,
  style: CSSStyleDeclaration,
  place: Place,
): Generator<void> {
  const root = shadowOf(element, name);
  if (root) walk.onShadowRoot?.(root);
  const parent = root ?? element;
  const isOrdered = walk.area && parent.firstChild !== parent.lastChild && isLongList(parent) && name !== 'details';
  const near =
    walk.area && isOrdered && style.columnCount === 'auto'
      ? yield* childrenNear(parent, walk.area, walk.pause)
      : undefined;

  let showsText: boolean | undefined;
  let previous: Node | null = null;
  for (const child of near ?? childrenOf(element, name, parent)) {
    if (near && child.previousSibling !== previous) leaveOut(walk, true);
    previous = child;
    if (child instanceof Element) yield* readElement(walk, child, place);
    else if (child instanceof Text && (showsText ??= style.visibility === 'visible')) {
      const { data } = child;
      if (data.length <= LONG_TEXT && walk.runs.length() < LONG_RUN) walk.runs.add(child, data, 0, data.length, place);
      else yield* readStretch(walk, child, data, 0, data.length, place);
    }
  }
}

function placeInside(element: Element, outer: Place): Place {
  const depth = outer.depth + 1;
  const link = element instanceof HTMLAnchorElement && element.hasAttribute('href') ? element : outer.link;
  const title = element.getAttribute('title');
  if (title) return { depth, link, title, titleDepth: depth };
  return {
    depth,
    link,
    title: depth - outer.titleDepth < TITLE_REACH ? outer.title : undefined,
    titleDepth: outer.titleDepth,
  };
}

/** A box outside the area can still spill its content into it, and an empty one says nothing of its content. */
function reaches(element: Element, box: DOMRect, style: CSSStyleDeclaration, area: Area): boolean {
  if (overlaps(box, area) || box.width === 0 || box.height === 0) return true;
  if (box.top > area.bottom || box.left > area.right || style.overflow !== 'visible') return false;
  const { top, left } = box;
  return overlaps({ top, left, bottom: top + element.scrollHeight, right: left + element.scrollWidth }, area);
}

function* readElement(walk: Walk, element: Element, outer: Place): Generator<void> {
  if (walk.pause()) yield;
  const { runs, area } = walk;
  const name = element.localName;
  if (UNDRAWN.has(name) || outer.depth > DEEPEST || ownHosts.has(element)) return;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none' || !display) return;
  if (name === 'br') return runs.separate('\n');
  if (UNREAD.has(name)) return runs.separate(' ');

  const flow = flowOf(element, name, display, outer.isFlexRow ?? false);
  const inLine = flow !== 'apart';
  // The document's own box says nothing of where its content is, and one small inline element is not worth measuring.
  const isMeasured = area && outer.depth > 1 && (flow !== 'line' || element.firstElementChild);
  const box = isMeasured ? element.getBoundingClientRect() : undefined;
  if (area && box && !reaches(element, box, style, area)) return leaveOut(walk, inLine);
  if (!inLine) runs.end();
  if (walk.onEnter?.(element, inLine ? undefined : box) === false) return runs.separate(' ');

  const mayBeClipped =
    flow !== 'line' && outer.depth > 1 && (box ? box.height <= 1 || box.width <= 1 : style.overflow !== 'visible');
  const isOut = isHidden(style) || (element.hasAttributes() && isTypable(element));
  const isClipped = !isOut && mayBeClipped && isClippedAway(box ?? element.getBoundingClientRect(), style);
  const place = placeInside(element, outer);
  place.isFlexRow = display.endsWith('flex') && style.flexDirection === 'row';
  if (inLine) runs.edge(element, 'Left', flow === 'box');
  if (isOut || isClipped) runs.separate(' ');
  else yield* readChildren(walk, element, name, style, place);
  // A fixed pane escapes its parent's clipping, and leaves that parent with no height.
  for (let child = isClipped ? element.firstElementChild : null; child; child = child.nextElementSibling) {
    if (walk.pause()) yield;
    if (getComputedStyle(child).position === 'fixed') yield* readElement(walk, child, place);
  }
  if (inLine) runs.edge(element, 'Right', flow === 'box');
  else runs.end();
  walk.onLeave?.(element);
}

export function* readRuns(root: Element | null, reader: Reader): Generator<void> {
  if (!root || document.designMode === 'on') return;
  const walk = { ...reader, runs: gatherRuns(reader.onRun) };
  yield* readElement(walk, root, { depth: root === document.documentElement ? 0 : 2, titleDepth: 0 });
  walk.runs.end();
}
