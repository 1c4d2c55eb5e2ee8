// Short cuts through plain rows and cells. They spare the style and most boxes, which are the dearest part of a walk.
import { CELLS, isPlainBlock, isShown, isTypable } from './elements';
import { shadowOf } from './flat-tree';
import type { Area } from './geometry';
import { leaveOut, LONG_TEXT } from './long-text';
import { placeInside, type Place } from './place';
import type { Walk } from './walk';

/** A block up to this high counts as a row. */
export const TALLEST_ROW_PX = 160;
const MOST_ON_TRUST = 15;
/** The clock is not read between these cells. */
const MOST_AT_ONCE = 12;
/** Too short for a hash, and without the punctuation of any other value: a count, a status or a name. */
const MERE_WORDS = /^[\w ]{0,31}$/;

export const isRowIn = (box: DOMRect, area: Area): boolean =>
  box.height < TALLEST_ROW_PX && box.right <= area.right && box.left >= area.left;

/** Reads a cell that is in sight and has one text. Gives false if it is not that plain. */
export function readCell(walk: Walk, element: Element, name: string, outer: Place): boolean {
  const text = CELLS.has(name) && element.firstChild;
  if (!(text instanceof Text) || text.nextSibling) return false;
  const { data } = text;
  const hasAttributes = element.hasAttributes();
  const place = hasAttributes || outer.title ? placeInside(element, hasAttributes, outer) : outer;
  const isOfTable = name !== 'div';
  if (isOfTable && !place.link && !place.title && MERE_WORDS.test(data)) {
    walk.runs.end();
    return true;
  }
  if (data.length > LONG_TEXT || !(isOfTable && walk.isHasty ? isShown(element) : isPlainBlock(element))) return false;
  if ((!isOfTable && shadowOf(element, name)) || (hasAttributes && isTypable(element))) return false;
  walk.runs.end();
  walk.runs.addAlone(text, data, place);
  return true;
}

/** Reads a row's first cells for as long as they are plain, and gives the first child that is left. Most rows end here. */
export function readCells(walk: Walk, row: Element, place: Place): Node | null {
  let cell = row.firstChild;
  for (let count = 0; count < MOST_AT_ONCE && cell instanceof Element; count++, cell = cell.nextSibling) {
    if (!readCell(walk, cell, cell.localName, place)) break;
  }
  return cell;
}

/** Gives the place inside a table's row, nothing if the walk stays out of it, and false if it is not plain enough. */
export function enterRow(walk: Walk, element: Element, area: Area, outer: Place): Place | undefined | false {
  if (outer.rowsOnTrust > 0) outer.rowsOnTrust--;
  else {
    const box = element.getBoundingClientRect();
    const { height, bottom } = box;
    if (height <= 1) return false;
    if (bottom - height > area.bottom) return void leaveOut(walk, false);
    if (bottom < area.top || !isRowIn(box, area)) return false;
    // If they are higher after all, a few rows beyond the area are read too, which does no harm.
    outer.rowsOnTrust = Math.min(MOST_ON_TRUST, Math.ceil((area.bottom - bottom) / height));
    outer.rowHeight = height;
  }
  const hasAttributes = element.hasAttributes();
  if (!isShown(element) || (hasAttributes && isTypable(element))) return false;
  walk.runs.end();
  if (walk.onEnter?.(element, outer.rowHeight) === false) return undefined;
  const place = placeInside(element, hasAttributes, outer);
  place.isInArea = true;
  return place;
}
