// Short cuts through plain rows and cells. They spare the style and most boxes, which are the dearest part of a walk.
import { CELL_TAGS, isPlainBlock, isShown, isEditable } from './elements';
import { shadowRootOf } from './flat-tree';
import type { Area } from './geometry';
import { skipOutsideArea, LONG_TEXT } from './long-text';
import { contextInside, type WalkContext } from './context';
import type { Walk } from './walk';

/** A block up to this high counts as a row. */
export const MAX_ROW_HEIGHT_PX = 160;
const MAX_UNMEASURED_ROWS = 15;
/** The clock is not read between these cells. */
const MAX_CELLS_AT_ONCE = 12;
/** Too short for a hash, and without the punctuation of any other value: a count, a status or a name. */
const PLAIN_WORDS = /^[\w ]{0,31}$/;

export const isRowIn = (box: DOMRect, area: Area): boolean =>
  box.height < MAX_ROW_HEIGHT_PX && box.right <= area.right && box.left >= area.left;

/** Reads a cell that is in sight and has one text. Gives false if it is not that plain. */
export function readCell(walk: Walk, element: Element, name: string, outer: WalkContext): boolean {
  const text = CELL_TAGS.has(name) && element.firstChild;
  if (!(text instanceof Text) || text.nextSibling) return false;
  const { data } = text;
  const hasAttributes = element.hasAttributes();
  const context = hasAttributes || outer.title ? contextInside(element, hasAttributes, outer) : outer;
  const isTableCell = name !== 'div';
  if (isTableCell && !context.link && !context.title && PLAIN_WORDS.test(data)) {
    walk.runs.end();
    return true;
  }
  if (data.length > LONG_TEXT || !(isTableCell && walk.isQuick ? isShown(element) : isPlainBlock(element)))
    return false;
  if ((!isTableCell && shadowRootOf(element, name)) || (hasAttributes && isEditable(element))) return false;
  walk.runs.end();
  walk.runs.addWholeRun(text, data, context);
  return true;
}

/** Reads a row's first cells for as long as they are plain, and gives the first child that is left. Most rows end here. */
export function readCells(walk: Walk, row: Element, context: WalkContext): Node | null {
  let cell = row.firstChild;
  for (let count = 0; count < MAX_CELLS_AT_ONCE && cell instanceof Element; count++, cell = cell.nextSibling) {
    if (!readCell(walk, cell, cell.localName, context)) break;
  }
  return cell;
}

/** Gives the place inside a table's row, nothing if the walk stays out of it, and false if it is not plain enough. */
export function enterRow(
  walk: Walk,
  element: Element,
  area: Area,
  outer: WalkContext,
): WalkContext | undefined | false {
  if (outer.unmeasuredRows > 0) outer.unmeasuredRows--;
  else {
    const box = element.getBoundingClientRect();
    const { height, bottom } = box;
    if (height <= 1) return false;
    if (bottom - height > area.bottom) return void skipOutsideArea(walk, false);
    if (bottom < area.top || !isRowIn(box, area)) return false;
    // If they are higher after all, a few rows beyond the area are read too, which does no harm.
    outer.unmeasuredRows = Math.min(MAX_UNMEASURED_ROWS, Math.ceil((area.bottom - bottom) / height));
    outer.rowHeight = height;
  }
  const hasAttributes = element.hasAttributes();
  if (!isShown(element) || (hasAttributes && isEditable(element))) return false;
  walk.runs.end();
  if (walk.onEnter?.(element, outer.rowHeight) === false) return undefined;
  const context = contextInside(element, hasAttributes, outer);
  context.isInArea = true;
  return context;
}
