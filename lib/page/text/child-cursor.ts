// A cursor over an element's children. It keeps its position when the page changes the children between two slices.
import type { OpenElement } from './open-element';

/**
 * A live table removes its oldest rows, which may include the row at the cursor. The cursor then starts again from the
 * first child. After this many restarts it continues by index instead, so that it gets past rows that are replaced
 * faster than it can read them.
 */
const MAX_RESTARTS = 3;

export type ChildCursor = {
  opened: OpenElement;
  outer: ChildCursor | undefined;
  parent: Node;
  /** The nodes to visit, if they are not simply all of the parent's children. */
  list: readonly Node[] | undefined;
  /** Whether `list` has only the children near the area, with gaps between them. */
  isNear: boolean;
  count: number;
  last: Node | null;
  next: Node | null;
  restarts: number;
  showsText: boolean | undefined;
};

export function createChildCursor(
  opened: OpenElement,
  outer?: ChildCursor,
  list?: readonly Node[],
  isNear = false,
): ChildCursor {
  const parent = opened.root ?? opened.element;
  const next = list ? null : (opened.first ?? parent.firstChild);
  const last = opened.first?.previousSibling ?? null;
  return { opened, outer, parent, list, isNear, count: 0, last, next, restarts: 0, showsText: undefined };
}

export function nextChild(cursor: ChildCursor): Node | null {
  const { list, count } = cursor;
  const child = list ? (count < list.length ? list[count]! : null) : cursor.next;
  if (child && !list) cursor.next = child.nextSibling;
  cursor.count++;
  cursor.last = child;
  return child;
}

/** Repairs every open cursor. It is called after each pause, because the page may have changed the DOM. */
export function restorePosition(innermost: ChildCursor | undefined): void {
  for (let cursor = innermost; cursor; cursor = cursor.outer) {
    const { parent, list, last, next } = cursor;
    cursor.opened.context.unmeasuredRows = 0;
    if (list) continue;
    if (!last) cursor.next = parent.firstChild;
    else if (last.parentNode === parent) cursor.next = last.nextSibling;
    else if (next && next.parentNode !== parent) {
      if (cursor.restarts++ < MAX_RESTARTS) cursor.count = 0;
      cursor.next = parent.childNodes[cursor.count] ?? null;
    }
  }
}
