// The context that the walk passes from each element to its children.
import type { TextContext } from './runs';

export type WalkContext = TextContext & {
  depth: number;
  titleDepth: number;
  isFlexRow: boolean;
  /** True inside a row that is within the area. The parts of such a row do not need to be measured. */
  isInArea: boolean;
  /**
   * How many of the next children are assumed to be rows within the area, with the same height as the last measured
   * row.
   */
  unmeasuredRows: number;
  rowHeight: number;
};

/** A `title` this many levels up or more describes the row or the pane, not the value. */
const MAX_TITLE_DEPTH = 4;

export const createContext = (
  depth: number,
  link?: HTMLAnchorElement,
  title?: string,
  titleDepth = 0,
): WalkContext => ({
  link,
  title,
  depth,
  titleDepth,
  isFlexRow: false,
  isInArea: false,
  unmeasuredRows: 0,
  rowHeight: 0,
});

export function contextInside(element: Element, hasAttributes: boolean, outer: WalkContext): WalkContext {
  const depth = outer.depth + 1;
  const isLink = hasAttributes && element instanceof HTMLAnchorElement && element.hasAttribute('href');
  const own = hasAttributes && element.getAttribute('title');
  const title = own || (depth - outer.titleDepth < MAX_TITLE_DEPTH ? outer.title : undefined);
  return createContext(depth, isLink ? element : outer.link, title, own ? depth : outer.titleDepth);
}
