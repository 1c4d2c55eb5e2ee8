// Recognises tables that draw only the rows in view, so that a count of a page's values is never taken for the whole.
import { clippingAncestors, parentElementOf, type Mark } from './marks/mark';
import { ancestorsOf } from './text/flat-tree';
import { viewport } from './text/geometry';

/** `from` and `to` are the shares of the table, between 0 and 1, at which its visible rows start and end. */
export type VirtualTable = { element: Element; from: number; to: number };

const FEWEST_ROWS = 4;
const MOST_ROWS = 500;
const TALLEST_ROW_PX = 300;
const MOST_SAMPLES = 12;

/** The element that scrolls a mark up and down. */
export const scrollerOf = (mark: Mark): Element =>
  clippingAncestors(mark).find(({ scrollHeight, clientHeight }) => scrollHeight > clientHeight * 1.2) ??
  document.scrollingElement ??
  document.documentElement;

function visiblePartOf(scroller: Element): { top: number; bottom: number } {
  return scroller === document.scrollingElement ? viewport() : scroller.getBoundingClientRect();
}

/** The table states how many rows it has, and -1 means that it does not know. */
function byRowCount(element: Element, scroller: Element): VirtualTable | undefined {
  const total = Number(element.ariaRowCount);
  if (!total) return undefined;
  const rows = [...element.querySelectorAll('tr, [role=row]')];
  if (total > 0 && total <= rows.length + 1) return undefined;
  // The rows stand for all that can be scrolled to only if the scroller has room for most of them.
  const rowHeight = rows.at(-1)?.firstElementChild?.getBoundingClientRect().height ?? 0;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const isScrolled = total > 0 && scrollHeight > (total * rowHeight) / 2;
  return isScrolled
    ? { element, from: scrollTop / scrollHeight, to: (scrollTop + clientHeight) / scrollHeight }
    : { element, from: 0, to: 0 };
}

/** The element's rows fill the view, and leave a stretch blank that is larger than the view. */
function byBlankSpace(element: Element, scroller: Element): VirtualTable | undefined {
  if (!element.childElementCount || element.childElementCount > MOST_ROWS) return undefined;
  const view = visiblePartOf(scroller);
  const viewHeight = view.bottom - view.top;
  const own = element.getBoundingClientRect();
  const [top, height] =
    element === scroller ? [own.top - element.scrollTop, element.scrollHeight] : [own.top, own.height];
  if (height < 2 * viewHeight) return undefined;
  const drawn = [...element.children]
    .filter((child) => child.hasChildNodes())
    .map((child) => ({ child, box: child.getBoundingClientRect() }))
    // A spacer row holds an empty cell.
    .filter(({ child, box }) => box.height > 0 && (box.height <= TALLEST_ROW_PX || child.textContent?.trim()))
    .map(({ box }) => box);
  const drawnHeight = drawn.reduce((sum, box) => sum + box.height, 0);
  const isRows = drawn.filter((box) => box.height <= TALLEST_ROW_PX).length >= FEWEST_ROWS;
  if (!isRows || drawnHeight < viewHeight / 2 || height - drawnHeight < Math.max(viewHeight, drawnHeight / 2))
    return undefined;
  const from = Math.max(view.top, Math.min(...drawn.map((box) => box.top)));
  const to = Math.min(view.bottom, Math.max(...drawn.map((box) => box.bottom)));
  return { element, from: (from - top) / height, to: (to - top) / height };
}

export function virtualTableOf(mark: Mark): VirtualTable | undefined {
  const parent = parentElementOf(mark);
  if (!parent) return undefined;
  const scroller = scrollerOf(mark);
  const ancestors = [...ancestorsOf(parent)].filter((each) => each !== document.documentElement);
  const inScroller = ancestors.includes(scroller) ? ancestors.slice(0, ancestors.indexOf(scroller) + 1) : ancestors;
  for (const [test, elements] of [
    [byBlankSpace, inScroller],
    [byRowCount, ancestors],
  ] as const) {
    for (const element of elements) {
      const table = test(element, scroller);
      if (table) return table;
    }
  }
  return undefined;
}

/** Looks at some marks that are spread over all of them, since one table holds many. */
export function virtualTablesOf(marks: readonly Mark[]): VirtualTable[] {
  const gap = Math.ceil(marks.length / MOST_SAMPLES);
  const tables = marks.filter((_, at) => at % gap === 0).flatMap((mark) => virtualTableOf(mark) ?? []);
  return [...new Map(tables.map((table) => [table.element, table])).values()];
}
