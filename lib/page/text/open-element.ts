// Opens one element for the walk. It checks whether the element is rendered and near the area, and reads it immediately
// if it contains one short text.
import { flowOf, isClippedAway, isHidden, isEditable, UNRENDERED_TAGS, NON_TEXT_TAGS, type Flow } from './elements';
import { cardHosts, shadowRootOf } from './flat-tree';
import { overlaps, type Area } from './geometry';
import { isShort, skipOutsideArea } from './long-text';
import { contextInside, type WalkContext } from './context';
import { enterRow, isRowIn, readCell, readCells } from './rows';
import type { Walk } from './walk';

/** An element whose children are still to be read. */
export type OpenElement = {
  element: Element;
  name: string;
  root: ShadowRoot | null;
  /** Undefined for a row that is already known to be visible. */
  style?: CSSStyleDeclaration;
  flow: Flow;
  context: WalkContext;
  isClipped: boolean;
  /** The child to start with, if the children before it have already been read. */
  first?: Node;
};

/** This is deeper than the HTML parser ever nests elements. */
const MAX_DEPTH = 600;

/**
 * The content of a box outside the area can still overflow into the area. An empty box does not tell where its content
 * is.
 */
function mayReachArea(element: Element, box: DOMRect, style: CSSStyleDeclaration, area: Area): boolean {
  if (overlaps(box, area) || box.width === 0 || box.height === 0) return true;
  if (box.top > area.bottom || box.left > area.right || style.overflow !== 'visible') return false;
  const { top, left } = box;
  return overlaps({ top, left, bottom: top + element.scrollHeight, right: left + element.scrollWidth }, area);
}

export function closeElement(walk: Walk, element: Element, flow: Flow): undefined {
  if (flow === 'apart') walk.runs.end();
  else walk.runs.edge(element, 'Right', flow === 'box');
  walk.onLeave?.(element);
}

function openRow(walk: Walk, element: Element, context: WalkContext): OpenElement | undefined {
  const first = readCells(walk, element, context);
  if (!first) return closeElement(walk, element, 'apart');
  return { element, name: 'tr', root: null, style: undefined, flow: 'apart', context, isClipped: false, first };
}

/**
 * Returns the element if its children still have to be read. Most elements contain one short text, which is read here,
 * and then the result is undefined.
 */
export function openElement(walk: Walk, element: Element, outer: WalkContext): OpenElement | undefined {
  const { runs, area } = walk;
  const name = element.localName;
  if (outer.isInArea && readCell(walk, element, name, outer)) return;
  if (UNRENDERED_TAGS.has(name) || outer.depth > MAX_DEPTH || cardHosts.has(element)) return;
  const row = name === 'tr' && walk.isQuick && area ? enterRow(walk, element, area, outer) : false;
  if (row !== false) return row && openRow(walk, element, row);
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none' || !display) return;
  if (name === 'br' || NON_TEXT_TAGS.has(name)) return void runs.separate(name === 'br' ? '\n' : ' ');

  const flow = flowOf(element, name, display, outer.isFlexRow);
  const inLine = flow !== 'apart';
  const text = element.firstChild;
  const isLeaf = text instanceof Text && !text.nextSibling;
  // The boxes of `html` and `body` do not tell where their content is. A small inline element, or a cell of a row that
  // is inside the area, is not worth measuring.
  const isSmall = isLeaf ? flow === 'line' || outer.isInArea : flow === 'line' && !element.firstElementChild;
  const box = area && outer.depth > 1 && !isSmall ? element.getBoundingClientRect() : undefined;
  if (area && box && !mayReachArea(element, box, style, area)) return void skipOutsideArea(walk, inLine);
  if (!inLine) runs.end();
  if (walk.onEnter?.(element, inLine ? undefined : box?.height) === false) return void runs.separate(' ');

  const hasAttributes = element.hasAttributes();
  const mayBeClipped =
    flow !== 'line' && outer.depth > 1 && (box ? box.height <= 1 || box.width <= 1 : style.overflow !== 'visible');
  const isExcluded = isHidden(style) || (hasAttributes && isEditable(element));
  const isClipped = !isExcluded && mayBeClipped && isClippedAway(box ?? element.getBoundingClientRect(), style);
  const context = contextInside(element, hasAttributes, outer);
  if (inLine) runs.edge(element, 'Left', flow === 'box');
  if (isExcluded || isClipped) runs.separate(' ');
  if (isExcluded) return closeElement(walk, element, flow);

  const root = isClipped ? null : shadowRootOf(element, name);
  if (root) walk.onShadowRoot?.(root);
  const data = isLeaf && !root && !isClipped && name !== 'slot' && name !== 'details' ? text.data : undefined;
  if (isLeaf && data !== undefined && isShort(walk, data)) {
    if (style.visibility === 'visible') runs.add(text, data, 0, data.length, context);
    return closeElement(walk, element, flow);
  }
  context.isFlexRow = display.endsWith('flex') && style.flexDirection === 'row';
  context.isInArea = Boolean(area && box && isRowIn(box, area));
  return { element, name, root, style, flow, context, isClipped, first: undefined };
}
