// What an element means for the text in and around it.

/** Nothing in these is text that a highlight could paint. */
export const UNREAD = new Set(
  'audio canvas embed iframe img input math meter object progress select textarea video'.split(' '),
);

/** Never drawn, so not even worth a look at their style. */
export const UNDRAWN = new Set('head link meta noscript script style template title wbr'.split(' '));

/** Editors that take keys in a hidden field and draw the text themselves. */
const DRAWN_EDITOR = /(?:^|\s)(?:monaco-editor|ace_editor|CodeMirror)(?:\s|$)/;

export function isTypable(element: Element): boolean {
  if (DRAWN_EDITOR.test(element.getAttribute('class') ?? '')) {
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

/** A box that shows nothing of its content: a collapsed pane, or text for screen readers only. */
export const isClippedAway = (box: DOMRect, style: CSSStyleDeclaration): boolean =>
  (box.height <= 1 && style.overflowY !== 'visible') || (box.width <= 1 && style.overflowX !== 'visible');

/** Whether the element stands in the line of text around it. A search hit does even where its style lifts it out. */
export function isInline(element: Element, display: string): boolean {
  if (display === 'inline' || display === 'contents') return true;
  if (element.localName !== 'mark') return false;
  const around = element.parentElement && getComputedStyle(element.parentElement);
  return display.startsWith('inline') || Boolean(around?.display.endsWith('flex') && around.flexDirection === 'row');
}

export type Edge = { element: Element; side: 'Left' | 'Right' };

const LEAST_MARGIN = 2;
const LEAST_PADDING = 4;

function drawsSomething({ element, side }: Edge): boolean {
  const { content } = getComputedStyle(element, side === 'Left' ? '::before' : '::after');
  return content !== 'none' && content !== 'normal' && content !== '""';
}

/** Whether the inline edges between two texts set them visibly apart, as those of chips and footnote numbers do. */
export function setsApart(edges: readonly Edge[]): boolean {
  let padding = 0;
  for (const edge of edges) {
    const { element, side } = edge;
    if (element.localName === 'mark') continue;
    const style = getComputedStyle(element);
    if (style.display === 'contents') continue;
    padding += Number.parseFloat(style[`padding${side}`]);
    const isSpaced = Number.parseFloat(style[`margin${side}`]) >= LEAST_MARGIN || style[`border${side}Width`] !== '0px';
    if (isSpaced || padding >= LEAST_PADDING || /super|sub/.test(style.verticalAlign) || drawsSomething(edge))
      return true;
  }
  return false;
}
