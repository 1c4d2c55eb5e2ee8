// Steps through an opened element's children, and keeps its place while the page changes them between two slices.
import type { OpenElement } from './open-element';

/**
 * A live table removes its oldest rows, and the walk's place may go with them. The walk then starts again. After this
 * many times it goes on by position instead, so that it gets past rows that are replaced faster than it reads them.
 */
const MAX_RESTARTS = 3;

export type ChildCursor = {
  opened: OpenElement;
  outer: ChildCursor | undefined;
  parent: Node;
  /** The nodes to give, where those are not simply all of the parent's. */
  list: readonly Node[] | undefined;
  /** The list is of the children near the area, with gaps between them. */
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

/** Called whenever the page has had a turn. */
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
