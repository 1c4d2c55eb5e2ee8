// Opens one element for the walk: decides whether it is drawn and near, and reads it at once if it holds one short text.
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
  /** A row that is known to be shown goes without. */
  style?: CSSStyleDeclaration;
  flow: Flow;
  context: WalkContext;
  isClipped: boolean;
  /** The child to begin with, where those before it have been read. */
  first?: Node;
};

/** Deeper than the HTML parser goes. */
const MAX_DEPTH = 600;

/** A box outside the area can still spill its content into it, and an empty one says nothing of its content. */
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

/** Most elements hold one short text. Those are read here and now, and give nothing to come back to. */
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
  // The document's own box says nothing of where its content is, and neither a small inline element nor the cell of
  // a row that is in the area is worth measuring.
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
