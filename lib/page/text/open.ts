// Opens one element for the walk: decides whether it is drawn and near, and reads it at once if it holds one short text.
import { flowOf, isClippedAway, isHidden, isTypable, UNDRAWN, UNREAD, type Flow } from './elements';
import { ownHosts, shadowOf } from './flat-tree';
import { overlaps, type Area } from './geometry';
import { isShort, leaveOut } from './long-text';
import { placeInside, type Place } from './place';
import { enterRow, isRowIn, readCell, readCells } from './rows';
import type { Walk } from './walk';

/** An element whose children are still to be read. */
export type Opened = {
  element: Element;
  name: string;
  root: ShadowRoot | null;
  /** A row that is known to be shown goes without. */
  style?: CSSStyleDeclaration;
  flow: Flow;
  place: Place;
  isClipped: boolean;
  /** The child to begin with, where those before it have been read. */
  first?: Node;
};

/** Deeper than the HTML parser goes. */
const DEEPEST = 600;

/** A box outside the area can still spill its content into it, and an empty one says nothing of its content. */
function reaches(element: Element, box: DOMRect, style: CSSStyleDeclaration, area: Area): boolean {
  if (overlaps(box, area) || box.width === 0 || box.height === 0) return true;
  if (box.top > area.bottom || box.left > area.right || style.overflow !== 'visible') return false;
  const { top, left } = box;
  return overlaps({ top, left, bottom: top + element.scrollHeight, right: left + element.scrollWidth }, area);
}

export function close(walk: Walk, element: Element, flow: Flow): undefined {
  if (flow === 'apart') walk.runs.end();
  else walk.runs.edge(element, 'Right', flow === 'box');
  walk.onLeave?.(element);
}

function openRow(walk: Walk, element: Element, place: Place): Opened | undefined {
  const first = readCells(walk, element, place);
  if (!first) return close(walk, element, 'apart');
  return { element, name: 'tr', root: null, style: undefined, flow: 'apart', place, isClipped: false, first };
}

/** Most elements hold one short text. Those are read here and now, and give nothing to come back to. */
export function open(walk: Walk, element: Element, outer: Place): Opened | undefined {
  const { runs, area } = walk;
  const name = element.localName;
  if (outer.isInArea && readCell(walk, element, name, outer)) return;
  if (UNDRAWN.has(name) || outer.depth > DEEPEST || ownHosts.has(element)) return;
  const row = name === 'tr' && walk.isHasty && area ? enterRow(walk, element, area, outer) : false;
  if (row !== false) return row && openRow(walk, element, row);
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none' || !display) return;
  if (name === 'br' || UNREAD.has(name)) return void runs.separate(name === 'br' ? '\n' : ' ');

  const flow = flowOf(element, name, display, outer.isFlexRow);
  const inLine = flow !== 'apart';
  const text = element.firstChild;
  const isLeaf = text instanceof Text && !text.nextSibling;
  // The document's own box says nothing of where its content is, and neither a small inline element nor the cell of
  // a row that is in the area is worth measuring.
  const isSmall = isLeaf ? flow === 'line' || outer.isInArea : flow === 'line' && !element.firstElementChild;
  const box = area && outer.depth > 1 && !isSmall ? element.getBoundingClientRect() : undefined;
  if (area && box && !reaches(element, box, style, area)) return void leaveOut(walk, inLine);
  if (!inLine) runs.end();
  if (walk.onEnter?.(element, inLine ? undefined : box?.height) === false) return void runs.separate(' ');

  const hasAttributes = element.hasAttributes();
  const mayBeClipped =
    flow !== 'line' && outer.depth > 1 && (box ? box.height <= 1 || box.width <= 1 : style.overflow !== 'visible');
  const isOut = isHidden(style) || (hasAttributes && isTypable(element));
  const isClipped = !isOut && mayBeClipped && isClippedAway(box ?? element.getBoundingClientRect(), style);
  const place = placeInside(element, hasAttributes, outer);
  if (inLine) runs.edge(element, 'Left', flow === 'box');
  if (isOut || isClipped) runs.separate(' ');
  if (isOut) return close(walk, element, flow);

  const root = isClipped ? null : shadowOf(element, name);
  if (root) walk.onShadowRoot?.(root);
  const data = isLeaf && !root && !isClipped && name !== 'slot' && name !== 'details' ? text.data : undefined;
  if (isLeaf && data !== undefined && isShort(walk, data)) {
    if (style.visibility === 'visible') runs.add(text, data, 0, data.length, place);
    return close(walk, element, flow);
  }
  place.isFlexRow = display.endsWith('flex') && style.flexDirection === 'row';
  place.isInArea = Boolean(area && box && isRowIn(box, area));
  return { element, name, root, style, flow, place, isClipped, first: undefined };
}
