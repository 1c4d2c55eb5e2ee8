// What the walk knows of where it stands, handed from each element to its children.
import type { Setting } from './runs';

export type Place = Setting & {
  depth: number;
  titleDepth: number;
  isFlexRow: boolean;
  /** Inside a row that lies in the area, whose parts need no measuring. */
  isInArea: boolean;
  /** How many of the next children are taken for rows in the area, as high as the last one measured. */
  rowsOnTrust: number;
  rowHeight: number;
};

/** A `title` further out than this is about the row or the pane, and not about the value. */
const TITLE_REACH = 4;

export const placeAt = (depth: number, link?: HTMLAnchorElement, title?: string, titleDepth = 0): Place => ({
  link,
  title,
  depth,
  titleDepth,
  isFlexRow: false,
  isInArea: false,
  rowsOnTrust: 0,
  rowHeight: 0,
});

export function placeInside(element: Element, hasAttributes: boolean, outer: Place): Place {
  const depth = outer.depth + 1;
  const isLink = hasAttributes && element instanceof HTMLAnchorElement && element.hasAttribute('href');
  const own = hasAttributes && element.getAttribute('title');
  const title = own || (depth - outer.titleDepth < TITLE_REACH ? outer.title : undefined);
  return placeAt(depth, isLink ? element : outer.link, title, own ? depth : outer.titleDepth);
}
