// Reads the page's drawn text as runs: all of it, or only what lies in an area. It yields whenever `pause` says so.
import { createChildCursor, restorePosition, nextChild, type ChildCursor } from './child-cursor';
import { renderedChildren } from './flat-tree';
import { childrenNear, isLongList } from './long-lists';
import { isShort, skipOutsideArea, readTextRange, type Bounds, type Reading } from './long-text';
import { closeElement, openElement, type OpenElement } from './open-element';
import { createContext } from './context';
import { createRunBuilder, type Run } from './runs';

export type Reader = Bounds & {
  onRun: (run: Run) => void;
  onShadowRoot?: (root: ShadowRoot) => void;
  /** Hears of each element in the area but plain cells, and of its height if it is a block. Returning false keeps the walk out of it. */
  onEnter?: (element: Element, height?: number) => boolean;
  /** Asked of each row of a long list that is in the area. Returning true spares it even a look. */
  reuseRow?: (row: Element) => boolean;
  onLeave?: (element: Element) => void;
  /** Spares a table's rows their style and its cells their size. Text in a cell of no size is then read too. */
  isQuick?: boolean;
};

export type Walk = Reader & Reading & { inside?: ChildCursor };

/** Within a row, the clock is read only once in this many children. */
const CELLS_PER_TIME_CHECK = 8;

const mayBeOrdered = ({ element, name, root, style, isClipped }: OpenElement) =>
  style !== undefined &&
  !isClipped &&
  name !== 'details' &&
  isLongList(root ?? element) &&
  style.columnCount === 'auto';

/** Reads the next child as far as can be done at once, and gives the element or the long text that is left to read. */
function readNext(walk: Walk, inside: ChildCursor): OpenElement | Text | undefined {
  const { last, isNear, opened } = inside;
  const { context, style } = opened;
  const child = nextChild(inside);
  if (!child) {
    walk.inside = inside.outer;
    return closeElement(walk, opened.element, opened.flow);
  }
  if (isNear && child.previousSibling !== last) {
    context.unmeasuredRows = 0;
    skipOutsideArea(walk, true);
  }
  if (child instanceof Element) {
    // A fixed pane escapes its parent's clipping, and leaves that parent with no height.
    if (opened.isClipped && getComputedStyle(child).position !== 'fixed') return undefined;
    if (!isNear || !walk.reuseRow?.(child)) return openElement(walk, child, context);
    context.unmeasuredRows = 0;
    return void walk.runs.end();
  }
  inside.showsText ??= !opened.isClipped && (!style || style.visibility === 'visible');
  if (!(child instanceof Text) || !inside.showsText) return undefined;
  const { data } = child;
  return isShort(walk, data) ? void walk.runs.add(child, data, 0, data.length, context) : child;
}

/** One loop serves all depths: a generator for each element took as long as the reading itself. */
function* readInside(walk: Walk, outermost: OpenElement): Generator<void> {
  for (let pending: OpenElement | Text | undefined = outermost; ;) {
    if (pending instanceof Text)
      yield* readTextRange(walk, pending, pending.data, 0, pending.length, walk.inside!.opened.context);
    else if (pending) {
      const near: Node[] | undefined =
        walk.area && mayBeOrdered(pending)
          ? yield* childrenNear(pending.root ?? pending.element, walk.area, walk.pause)
          : undefined;
      walk.inside = createChildCursor(
        pending,
        walk.inside,
        near ?? renderedChildren(pending.element, pending.name),
        near !== undefined,
      );
    }
    const { inside } = walk;
    if (!inside) return;
    if (
      (!inside.opened.context.isInArea || inside.count % CELLS_PER_TIME_CHECK === CELLS_PER_TIME_CHECK - 1) &&
      walk.pause()
    )
      yield;
    pending = readNext(walk, inside);
  }
}

export function* readRuns(root: Element | null, reader: Reader): Generator<void> {
  if (!root || document.designMode === 'on') return;
  const walk: Walk = { ...reader, runs: createRunBuilder(reader.onRun), inside: undefined };
  const opened = openElement(walk, root, createContext(root === document.documentElement ? 0 : 2));
  const steps = opened && readInside(walk, opened);
  while (steps?.next().done === false) {
    yield;
    restorePosition(walk.inside);
  }
  walk.runs.end();
}
