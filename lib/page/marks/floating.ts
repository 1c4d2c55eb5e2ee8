// What is fixed or sticky can be in view while its place in the document is far away, where a pass does not look.
import { isEditable } from '../text/elements';
import { ancestorsOf } from '../text/flat-tree';
import { overlaps, viewport } from '../text/geometry';

type Elements = Pick<ReadonlySet<Element>, 'has'>;

/** How many rows to look back over, in all lists together. Each costs two styles. */
const MAX_ROWS_BACK = 2000;

/** The outermost floating element around a suspect that is in view, and that the pass has not entered. */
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

/** The nearest sticky header before each list's rows, which covers any earlier one. In a table its cells may stick. */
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
