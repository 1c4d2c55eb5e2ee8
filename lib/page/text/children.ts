// Steps through an opened element's children, and keeps its place while the page changes them between two slices.
import type { Opened } from './open';

/**
 * A live table removes its oldest rows, and the walk's place may go with them. The walk then starts again. After this
 * many times it goes on by position instead, so that it gets past rows that are replaced faster than it reads them.
 */
const MOST_RESTARTS = 3;

export type Children = {
  opened: Opened;
  outer: Children | undefined;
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

export function childrenOf(opened: Opened, outer?: Children, list?: readonly Node[], isNear = false): Children {
  const parent = opened.root ?? opened.element;
  const next = list ? null : (opened.first ?? parent.firstChild);
  const last = opened.first?.previousSibling ?? null;
  return { opened, outer, parent, list, isNear, count: 0, last, next, restarts: 0, showsText: undefined };
}

export function nextChild(children: Children): Node | null {
  const { list, count } = children;
  const child = list ? (count < list.length ? list[count]! : null) : children.next;
  if (child && !list) children.next = child.nextSibling;
  children.count++;
  children.last = child;
  return child;
}

/** Called whenever the page has had a turn. */
export function findPlaceAgain(innermost: Children | undefined): void {
  for (let children = innermost; children; children = children.outer) {
    const { parent, list, last, next } = children;
    children.opened.place.rowsOnTrust = 0;
    if (list) continue;
    if (!last) children.next = parent.firstChild;
    else if (last.parentNode === parent) children.next = last.nextSibling;
    else if (next && next.parentNode !== parent) {
      if (children.restarts++ < MOST_RESTARTS) children.count = 0;
      children.next = parent.childNodes[children.count] ?? null;
    }
  }
}
