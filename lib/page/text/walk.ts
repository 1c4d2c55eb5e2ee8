// Reads the page's drawn text as runs: all of it, or only what lies in an area. It yields whenever `pause` says so.
import { childrenOf, findPlaceAgain, nextChild, type Children } from './children';
import { drawnInstead } from './flat-tree';
import { childrenNear, isLongList } from './long-lists';
import { isShort, leaveOut, readStretch, type Bounds, type Reading } from './long-text';
import { close, open, type Opened } from './open';
import { placeAt } from './place';
import { gatherRuns, type Run } from './runs';

export type Reader = Bounds & {
  onRun: (run: Run) => void;
  onShadowRoot?: (root: ShadowRoot) => void;
  /** Hears of each element in the area but plain cells, and of its height if it is a block. Returning false keeps the walk out of it. */
  onEnter?: (element: Element, height?: number) => boolean;
  /** Asked of each row of a long list that is in the area. Returning true spares it even a look. */
  knows?: (row: Element) => boolean;
  onLeave?: (element: Element) => void;
  /** Spares a table's rows their style and its cells their size. Text in a cell of no size is then read too. */
  isHasty?: boolean;
};

export type Walk = Reader & Reading & { inside?: Children };

/** Within a row, the clock is read only once in this many children. */
const CELLS_A_LOOK = 8;

const mayBeOrdered = ({ element, name, root, style, isClipped }: Opened) =>
  style !== undefined &&
  !isClipped &&
  name !== 'details' &&
  isLongList(root ?? element) &&
  style.columnCount === 'auto';

/** Reads the next child as far as can be done at once, and gives the element or the long text that is left to read. */
function readNext(walk: Walk, inside: Children): Opened | Text | undefined {
  const { last, isNear, opened } = inside;
  const { place, style } = opened;
  const child = nextChild(inside);
  if (!child) {
    walk.inside = inside.outer;
    return close(walk, opened.element, opened.flow);
  }
  if (isNear && child.previousSibling !== last) {
    place.rowsOnTrust = 0;
    leaveOut(walk, true);
  }
  if (child instanceof Element) {
    // A fixed pane escapes its parent's clipping, and leaves that parent with no height.
    if (opened.isClipped && getComputedStyle(child).position !== 'fixed') return undefined;
    if (!isNear || !walk.knows?.(child)) return open(walk, child, place);
    place.rowsOnTrust = 0;
    return void walk.runs.end();
  }
  inside.showsText ??= !opened.isClipped && (!style || style.visibility === 'visible');
  if (!(child instanceof Text) || !inside.showsText) return undefined;
  const { data } = child;
  return isShort(walk, data) ? void walk.runs.add(child, data, 0, data.length, place) : child;
}

/** One loop serves all depths: a generator for each element took as long as the reading itself. */
function* readInside(walk: Walk, outermost: Opened): Generator<void> {
  for (let left: Opened | Text | undefined = outermost; ;) {
    if (left instanceof Text) yield* readStretch(walk, left, left.data, 0, left.length, walk.inside!.opened.place);
    else if (left) {
      const near: Node[] | undefined =
        walk.area && mayBeOrdered(left)
          ? yield* childrenNear(left.root ?? left.element, walk.area, walk.pause)
          : undefined;
      walk.inside = childrenOf(left, walk.inside, near ?? drawnInstead(left.element, left.name), near !== undefined);
    }
    const { inside } = walk;
    if (!inside) return;
    if ((!inside.opened.place.isInArea || inside.count % CELLS_A_LOOK === CELLS_A_LOOK - 1) && walk.pause()) yield;
    left = readNext(walk, inside);
  }
}

export function* readRuns(root: Element | null, reader: Reader): Generator<void> {
  if (!root || document.designMode === 'on') return;
  const walk: Walk = { ...reader, runs: gatherRuns(reader.onRun), inside: undefined };
  const opened = open(walk, root, placeAt(root === document.documentElement ? 0 : 2));
  const steps = opened && readInside(walk, opened);
  while (steps?.next().done === false) {
    yield;
    findPlaceAgain(walk.inside);
  }
  walk.runs.end();
}
