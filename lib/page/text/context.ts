// What the walk knows of where it stands, handed from each element to its children.
import type { TextContext } from './runs';

export type WalkContext = TextContext & {
  depth: number;
  titleDepth: number;
  isFlexRow: boolean;
  /** Inside a row that lies in the area, whose parts need no measuring. */
  isInArea: boolean;
  /** How many of the next children are taken for rows in the area, as high as the last one measured. */
  unmeasuredRows: number;
  rowHeight: number;
};

/** A `title` further out than this is about the row or the pane, and not about the value. */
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
