// Finds the few children of a long list that are near the viewport, without looking at the others.
import { probeAt, type Area } from './geometry';

const LONG_LIST_LENGTH = 300;
/**
 * This many children at each end of a list are always read. Banners, toolbars and overlays are usually there, and their
 * position may not follow the list's order.
 */
const END_CHILDREN = 8;
/** How many hidden or floating children to skip before treating the list as unordered. */
const MAX_SKIPPED = 60;

type ListRow = { node: Node; box: Area; skipped: number };
type Step = (node: Node) => Node | null;

const forwards: Step = (node) => node.nextSibling;
const backwards: Step = (node) => node.previousSibling;

/** For each list, a child that was visible last time. Starting from it avoids counting the children. */
const lastSeen = new WeakMap<Node, WeakRef<Node>>();

function siblings(from: Node | null, step: Step, limit: number): Node[] {
  const nodes = [];
  for (let node = from; node && nodes.length < limit; node = step(node)) nodes.push(node);
  return nodes;
}

export function isLongList(parent: Node): boolean {
  if (lastSeen.has(parent)) return true;
  let count = 0;
  for (let node = parent.firstChild; node && count < LONG_LIST_LENGTH; node = node.nextSibling) count++;
  return count === LONG_LIST_LENGTH;
}

function boxOf(node: Node): Area | undefined {
  if (node instanceof Text) {
    const start = node.length > 2000 ? 0 : node.data.search(/\S/);
    return start < 0 ? undefined : probeAt(node, start)[0];
  }
  if (!(node instanceof Element)) return undefined;
  const style = getComputedStyle(node);
  if (style.display === 'contents') return node.firstElementChild ? boxOf(node.firstElementChild) : undefined;
  const box = node.getBoundingClientRect();
  return box.height > 0 && (style.position === 'static' || style.position === 'relative') ? box : undefined;
}

/** Returns the first node, starting at `from`, that is in the list's normal flow. */
function nextInFlow(from: Node | null | undefined, step: Step): ListRow | undefined {
  for (let node = from, skipped = 0; node && skipped < MAX_SKIPPED; node = step(node), skipped++) {
    const box = boxOf(node);
    if (box) return { node, box, skipped };
  }
  return undefined;
}

/**
 * A binary search for the last child that begins before the area. Each probe may walk thousands of siblings, so the
 * search can pause before each one.
 */
function* bisect(
  parent: Node,
  isBefore: (box: Area) => boolean,
  pause: () => boolean,
): Generator<void, Node | undefined> {
  const children = parent.childNodes;
  let [low, high] = [0, children.length];
  while (high - low > END_CHILDREN) {
    if (pause()) yield;
    const middle = (low + high) >> 1;
    const probe = nextInFlow(children[middle], forwards);
    if (!probe && middle + MAX_SKIPPED < children.length) return undefined;
    if (probe && isBefore(probe.box)) low = middle;
    else high = middle;
  }
  return children[low];
}

/**
 * Returns the siblings from `start` up to and including the first one found to be past the area. Only one in every few
 * is measured.
 */
function siblingsUntil(start: Node | null, step: Step, isPast: (box: Area) => boolean): Node[] {
  const nodes: Node[] = [];
  let unmeasured = 0;
  for (let node = start; node; node = step(node)) {
    nodes.push(node);
    const box = ++unmeasured >= END_CHILDREN ? boxOf(node) : undefined;
    if (box && isPast(box)) break;
    if (box) unmeasured = 0;
  }
  return nodes;
}

/**
 * Returns the children to read, in order, with gaps where others were skipped. Returns undefined if the list is not
 * laid out from top to bottom or from bottom to top. The caller must then check every child.
 */
export function* childrenNear(parent: Node, area: Area, pause: () => boolean): Generator<void, Node[] | undefined> {
  const [first, last] = [nextInFlow(parent.firstChild, forwards), nextInFlow(parent.lastChild, backwards)];
  if (!first || !last || Math.abs(last.box.top - first.box.top) < area.bottom - area.top) return undefined;
  // CSS can sort a list without moving its nodes.
  const ends = [first.node, last.node, first.node.nextSibling];
  if (ends.some((node) => node instanceof Element && getComputedStyle(node).order !== '0')) return undefined;
  const isAbove = (box: Area) => box.bottom < area.top;
  const isBelow = (box: Area) => box.top > area.bottom;
  const [isBefore, isAfter] = last.box.top > first.box.top ? [isAbove, isBelow] : [isBelow, isAbove];

  const remembered = lastSeen.get(parent)?.deref();
  const near = remembered?.parentNode === parent ? nextInFlow(remembered, forwards) : undefined;
  const height = area.bottom - area.top;
  // Users usually watch a live list at one of its ends, where new rows soon push the remembered child away. So the ends
  // are tried too.
  const nearby = [near, first, last].find(
    (each) => each && each.box.top > area.top - height && each.box.top < area.bottom + height,
  );
  const start = nearby?.node ?? (yield* bisect(parent, isBefore, pause));
  if (start?.parentNode !== parent) return undefined;

  const inView = [
    ...siblingsUntil(start.previousSibling, backwards, isBefore).toReversed(),
    ...siblingsUntil(start, forwards, isAfter),
  ];
  lastSeen.set(parent, new WeakRef(inView[inView.length >> 1] ?? start));
  const head = siblings(parent.firstChild, forwards, END_CHILDREN + first.skipped);
  const tail = siblings(parent.lastChild, backwards, END_CHILDREN + last.skipped).toReversed();
  return [...new Set([...head, ...inView, ...tail])];
}
