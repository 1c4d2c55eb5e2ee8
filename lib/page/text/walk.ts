// Walks the DOM and reads the rendered text as runs: either all of it, or only the text inside an area.
//
// The walk only reads the DOM. It is a generator that yields whenever `pause` returns true. The page may change during
// a pause, so the cursors are repaired after each one. `walk.inside` is the stack of open elements, with the innermost
// on top.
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
  /**
   * Called for each element in the area except plain cells, with its height if it is a block. Return false to skip the
   * element.
   */
  onEnter?: (element: Element, height?: number) => boolean;
  /** Called for each row of a long list that is in the area. Return true to skip the row without examining it. */
  reuseRow?: (row: Element) => boolean;
  onLeave?: (element: Element) => void;
  /**
   * Skips the computed style of table rows and the size of table cells. Text in a cell of zero size is then read too.
   */
  isQuick?: boolean;
};

export type Walk = Reader & Reading & { inside?: ChildCursor };

/** Inside a row, the time is checked only once for this many children. */
const CELLS_PER_TIME_CHECK = 8;

const mayBeOrdered = ({ element, name, root, style, isClipped }: OpenElement) =>
  style !== undefined &&
  !isClipped &&
  name !== 'details' &&
  isLongList(root ?? element) &&
  style.columnCount === 'auto';

/**
 * Reads the next child if that can be done in one step. Otherwise returns the element or the long text that still has
 * to be read.
 */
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
    // A fixed pane is not clipped by its parent, and it leaves that parent with no height.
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

/** One loop handles all depths, because creating a generator for each element takes as long as the reading itself. */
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
