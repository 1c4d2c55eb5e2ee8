// What an element means for the text in and around it.

/** Nothing in these is text that a highlight could paint. */
export const NON_TEXT_TAGS = new Set(
  'audio canvas embed iframe img input math meter object progress select textarea video'.split(' '),
);

/** Never drawn, so not even worth a look at their style. */
export const UNRENDERED_TAGS = new Set('head link meta noscript script style template title wbr'.split(' '));

/** Editors that take keys in a hidden field and draw the text themselves. */
const CODE_EDITOR_CLASS = /(?:^|\s)(?:monaco-editor|ace_editor|CodeMirror)(?:\s|$)/;

export function isEditable(element: Element): boolean {
  if (CODE_EDITOR_CLASS.test(element.getAttribute('class') ?? '')) {
    return (
      element.querySelector('textarea:not([readonly], [disabled]), [contenteditable=true], .native-edit-context') !==
      null
    );
  }
  const editable = element.getAttribute('contenteditable');
  const takesText = editable === null ? element.getAttribute('role') === 'textbox' : editable !== 'false';
  return takesText && element.getAttribute('aria-readonly') !== 'true';
}

export const isHidden = (style: CSSStyleDeclaration): boolean =>
  style.opacity === '0' || style.contentVisibility === 'hidden';

/** With a box of their own, these always stand apart from the text around them. */
export const CELL_TAGS = new Set(['td', 'th', 'div']);
const VISIBILITY_OPTIONS = { opacityProperty: true, visibilityProperty: true };

export const isShown = (element: Element): boolean => element.checkVisibility(VISIBILITY_OPTIONS);

/** An inline element, and one that is not drawn, has no client size. */
export const isPlainBlock = (element: Element): boolean =>
  element.clientWidth > 1 && element.clientHeight > 1 && isShown(element);

/** A box that shows nothing of its content: a collapsed pane, or text for screen readers only. */
export const isClippedAway = (box: DOMRect, style: CSSStyleDeclaration): boolean =>
  (box.height <= 1 && style.overflowY !== 'visible') || (box.width <= 1 && style.overflowX !== 'visible');

export type Flow = 'line' | 'box' | 'apart';

/**
 * How an element stands to the text around it: in its line, as a small box beside it, or apart. A search hit becomes
 * such a box when its cell is a flex row.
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

/** A terminal draws each colour of a line as a box, and keeps the line's own spaces to tell its words apart. */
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

/** Whether the edges between two texts set them apart, as those of chips and footnote numbers do. */
export function separatesText(all: readonly Edge[], areTouching: () => boolean): boolean {
  const edges = all.filter(({ element }) => element.localName !== 'mark');
  if (edges.some((edge) => /super|sub/.test(getComputedStyle(edge.element).verticalAlign) || hasPseudoContent(edge)))
    return true;
  // Two boxes are cells or chips. One styled piece that touches bare text is a search hit within a value.
  const mayBeHit = all.length === 1 || all.some(({ element }) => SEARCH_HIT_TAGS.has(element.localName));
  return isSpaced(edges, areTouching) && !(mayBeHit && areTouching());
}
