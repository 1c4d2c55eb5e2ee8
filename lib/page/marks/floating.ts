// Finds fixed and sticky elements. They can be on screen while their position in the document is far from the viewport,
// where a pass does not look.
import { isEditable } from '../text/elements';
import { ancestorsOf } from '../text/flat-tree';
import { overlaps, viewport } from '../text/geometry';

type Elements = Pick<ReadonlySet<Element>, 'has'>;

/** How many earlier rows are checked, in all lists together. Each row costs two `getComputedStyle` calls. */
const MAX_ROWS_BACK = 2000;

/**
 * Returns the outermost positioned element at or above `candidate` that is on screen and that the pass has not read
 * yet.
 */
export function floatingAncestor(candidate: Element, entered: Elements, rows: Elements): Element | undefined {
  if (entered.has(candidate) || !candidate.isConnected) return undefined;
  let outermost: Element | undefined;
  for (const element of [candidate, ...ancestorsOf(candidate)]) {
    if (rows.has(element) || isEditable(element)) return undefined;
    if (entered.has(element) || getComputedStyle(element).position === 'static') continue;
    if (overlaps(element.getBoundingClientRect(), viewport())) outermost = element;
  }
  return outermost?.checkVisibility({ opacityProperty: true }) ? outermost : undefined;
}

const isSticky = (element: Element | null) => element !== null && getComputedStyle(element).position === 'sticky';

/**
 * Finds the nearest sticky header before the given rows of each list. It covers any earlier header. In a table, the
 * cells may be sticky instead of the row.
 */
export function* stickyHeadersBefore(rows: Iterable<Element>, pause: () => boolean): Generator<void, Element[]> {
  const lists = new Set<Node | null>();
  const headers: Element[] = [];
  let rowsLeft = MAX_ROWS_BACK;
  for (const row of rows) {
    if (lists.has(row.parentNode) || isSticky(row)) continue;
    lists.add(row.parentNode);
    for (
      let before = row.previousElementSibling;
      before && rowsLeft > 0;
      before = before.previousElementSibling, rowsLeft--
    ) {
      if (pause()) yield;
      const found = isSticky(before) ? [before] : isSticky(before.firstElementChild) ? before.children : [];
      headers.push(...found);
      if (found.length) break;
    }
  }
  return headers;
}
