// Fast paths for plain rows and cells. They avoid computed styles and most measuring, which are the slowest parts of a
// walk.
import { CELL_TAGS, isPlainBlock, isShown, isEditable } from './elements';
import { shadowRootOf } from './flat-tree';
import type { Area } from './geometry';
import { skipOutsideArea, LONG_TEXT } from './long-text';
import { contextInside, type WalkContext } from './context';
import type { Walk } from './walk';

/** A block up to this high counts as a row. */
export const MAX_ROW_HEIGHT_PX = 160;
const MAX_UNMEASURED_ROWS = 15;
/** This many cells are read without checking the time. */
const MAX_CELLS_AT_ONCE = 12;
/**
 * Text that cannot be an indicator, such as a count, a status or a name. It is too short for a hash, and has none of
 * the punctuation of the other types.
 */
const PLAIN_WORDS = /^[\w ]{0,31}$/;

export const isRowIn = (box: DOMRect, area: Area): boolean =>
  box.height < MAX_ROW_HEIGHT_PX && box.right <= area.right && box.left >= area.left;

/** Reads a visible cell that contains a single text node. Returns false for any other element. */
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

/**
 * Reads a row's cells until one is not plain, and returns the first child that was not read. Most rows are read
 * completely here.
 */
export function readCells(walk: Walk, row: Element, context: WalkContext): Node | null {
  let cell = row.firstChild;
  for (let count = 0; count < MAX_CELLS_AT_ONCE && cell instanceof Element; count++, cell = cell.nextSibling) {
    if (!readCell(walk, cell, cell.localName, context)) break;
  }
  return cell;
}

/**
 * Returns the context inside a table row. Returns undefined if the walk should skip the row, and false if the row is
 * not plain enough for the fast path.
 */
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
    // If the next rows turn out to be taller, a few rows beyond the area are read too, which does no harm.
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
