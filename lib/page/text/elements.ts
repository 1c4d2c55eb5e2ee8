// Decides how an element affects the text inside and around it.

/** These elements contain no text that a highlight can paint. */
export const NON_TEXT_TAGS = new Set(
  'audio canvas embed iframe img input math meter object progress select textarea video'.split(' '),
);

/** These elements are never rendered, so their style does not need to be checked. */
export const UNRENDERED_TAGS = new Set('head link meta noscript script style template title wbr'.split(' '));

/** Code editors that receive keys in a hidden field and render the text themselves. */
const CODE_EDITOR_CLASS = /(?:^|\s)(?:monaco-editor|ace_editor|CodeMirror)(?:\s|$)/;

/** A read-only Monaco editor keeps its field writable, and only says that the field completes nothing. */
const WRITABLE_FIELD = `:is(textarea:not([readonly], [disabled]), [contenteditable=true], .native-edit-context):not(
  .monaco-editor [aria-autocomplete=none])`;

export function isEditable(element: Element): boolean {
  if (CODE_EDITOR_CLASS.test(element.getAttribute('class') ?? ''))
    return element.querySelector(WRITABLE_FIELD) !== null;
  const editable = element.getAttribute('contenteditable');
  const takesText = editable === null ? element.getAttribute('role') === 'textbox' : editable !== 'false';
  return takesText && element.getAttribute('aria-readonly') !== 'true';
}

export const isHidden = (style: CSSStyleDeclaration): boolean =>
  style.opacity === '0' || style.contentVisibility === 'hidden';

/** When these elements have a box of their own, their text is always separate from the text around them. */
export const CELL_TAGS = new Set(['td', 'th', 'div']);
const VISIBILITY_OPTIONS = { opacityProperty: true, visibilityProperty: true };

export const isShown = (element: Element): boolean => element.checkVisibility(VISIBILITY_OPTIONS);

/** An inline element has no client size, and neither does an element that is not rendered. */
export const isPlainBlock = (element: Element): boolean =>
  element.clientWidth > 1 && element.clientHeight > 1 && isShown(element);

/** Whether the box shows none of its content, like a collapsed pane or text that is only for screen readers. */
export const isClippedAway = (box: DOMRect, style: CSSStyleDeclaration): boolean =>
  (box.height <= 1 && style.overflowY !== 'visible') || (box.width <= 1 && style.overflowX !== 'visible');

export type Flow = 'line' | 'box' | 'apart';

/**
 * How an element relates to the text around it: in the same line (`line`), as a small box next to it (`box`), or
 * separate from it (`apart`). A highlighted search hit becomes a `box` when its cell is a flex row.
 */
export function flowOf(element: Element, name: string, display: string, isInFlexRow: boolean): Flow {
  if (element instanceof SVGElement) {
    return name === 'tspan' && !['x', 'y', 'dy'].some((attribute) => element.hasAttribute(attribute))
      ? 'line'
      : 'apart';
  }
  if (display === 'inline' || display === 'contents') return 'line';
  return (isInFlexRow || display.startsWith('inline')) && name !== 'div' && !element.firstElementChild
    ? 'box'
    : 'apart';
}

export type Edge = { element: Element; side: 'Left' | 'Right'; isBox: boolean };

const SEARCH_HIT_TAGS = new Set(['b', 'em', 'strong', 'mark']);
const MIN_MARGIN = 2;
const MIN_PADDING = 4;

function hasPseudoContent({ element, side }: Edge): boolean {
  const { content } = getComputedStyle(element, side === 'Left' ? '::before' : '::after');
  return content !== 'none' && content !== 'normal' && content !== '""';
}

/**
 * A terminal renders each colour in a line as a separate box. It keeps the line's own spaces between words, so a box
 * boundary is not a word boundary.
 */
const isTerminalSpan = (style: CSSStyleDeclaration) => style.display === 'inline-block' && style.whiteSpace === 'pre';

function isSpaced(edges: readonly Edge[], areTouching: () => boolean): boolean {
  let padding = 0;
  return edges.some(({ element, side, isBox }) => {
    const style = getComputedStyle(element);
    if (style.display === 'contents') return false;
    padding += Number.parseFloat(style[`padding${side}`]);
    const hasMargin = Number.parseFloat(style[`margin${side}`]) >= MIN_MARGIN;
    if (hasMargin || padding >= MIN_PADDING || style[`border${side}Width`] !== '0px') return true;
    return isBox && !(isTerminalSpan(style) && areTouching());
  });
}

/**
 * Whether the element edges between two texts separate them visually, as the edges of chips and footnote numbers do.
 */
export function separatesText(all: readonly Edge[], areTouching: () => boolean): boolean {
  const edges = all.filter(({ element }) => element.localName !== 'mark');
  if (edges.some((edge) => /super|sub/.test(getComputedStyle(edge.element).verticalAlign) || hasPseudoContent(edge)))
    return true;
  // Two boxes next to each other are cells or chips. One styled element that touches plain text is a search hit inside
  // a value.
  const mayBeHit = all.length === 1 || all.some(({ element }) => SEARCH_HIT_TAGS.has(element.localName));
  return isSpaced(edges, areTouching) && !(mayBeHit && areTouching());
}
