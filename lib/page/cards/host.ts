// The card's host element. It is the only node that we add to a page, and it is there only while a card is open.
import { innermostElement, ancestorsOf, focusedElement, cardHosts } from '../text/flat-tree';

/**
 * These events do not bubble out of the card. Otherwise the page might close its pane or run a shortcut in response.
 */
const STOPPED_EVENTS =
  'click dblclick auxclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup keypress focusin focusout'.split(
    ' ',
  );

const TYPING_EVENTS = 'keydown keyup keypress beforeinput textInput input paste compositionupdate compositionend'.split(
  ' ',
);

/**
 * Hides typing in a card from the page. The page's capturing listeners would otherwise see a note as it is typed, and
 * treat the keys as shortcuts. Our listeners run first, because they are added before the page can add any. Typing
 * still works, because the default action is not prevented.
 */
export function hideTyping(signal: AbortSignal): void {
  function hide(event: Event): void {
    const [host] = event.composedPath();
    const isTyping = host instanceof Element && roots.get(host)?.activeElement instanceof HTMLInputElement;
    if (isTyping && !(event instanceof KeyboardEvent && event.key === 'Escape')) event.stopImmediatePropagation();
  }
  for (const type of TYPING_EVENTS) addEventListener(type, hide, { capture: true, passive: true, signal });
}

const roots = new WeakMap<Element, ShadowRoot>();
let sheet: CSSStyleSheet | undefined;

const createDiv = () => document.createElementNS('http://www.w3.org/1999/xhtml', 'div');

/**
 * Chooses the element that the host is added to. The card goes inside a modal dialog or a full-screen element, because
 * nothing outside them can be clicked or focused. It also goes inside other panes, because they close or take the focus
 * back when something outside them gets it.
 */
function parentForCard(near: Element | null): Element {
  const starts = [near, focusedElement()].filter((each) => each !== null);
  const ancestors = starts.flatMap((start) => [start, ...ancestorsOf(start)]);
  const modal = [...ancestors, ...document.getElementsByTagName('dialog')].find((each) => each.matches('dialog:modal'));
  const pane = ancestors.find((each) => each.matches(':popover-open, dialog[open], [role=dialog], [role=alertdialog]'));
  return (
    (pane && (!modal || modal.contains(pane)) ? pane : modal) ??
    innermostElement((root) => root.fullscreenElement) ??
    document.documentElement
  );
}

/**
 * `attach` adds the host to the page, and does nothing when called again. Attaching costs a layout and a paint, so it
 * is delayed until the card is ready when possible.
 */
export type Host = { element: Element; layer: HTMLElement; attach: () => void; wasRemoved: () => boolean };

function showIn(parent: Element, { element, layer }: Host): void {
  parent.append(element);
  layer.showPopover();
  layer.style.zoom = '';
  layer.style.zoom = String(1 / (layer.currentCSSZoom || 1));
}

/** Moves a card out of a pane that has closed or that does not render it. */
export function keepVisible(host: Host): void {
  const root = document.documentElement;
  if (host.element.parentNode !== root && !host.layer.checkVisibility()) showIn(root, host);
}

export function createHost(css: string, near: Element | null): Host {
  const [element, layer] = [createDiv(), createDiv()];
  const root = element.attachShadow({ mode: 'closed' });
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  root.adoptedStyleSheets = [sheet];
  layer.className = 'loupe layer';
  layer.lang = 'en';
  // A popover is in the top layer, so the page's z-index, overflow, filters and transforms do not affect it.
  layer.popover = 'manual';
  root.append(layer);
  for (const type of STOPPED_EVENTS) root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  // Pressing a button must not take the page's selection or focus away.
  root.addEventListener('mousedown', (event) => {
    if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
  });

  cardHosts.add(element);
  roots.set(element, root);
  let isAttached = false;
  function attach(): void {
    if (isAttached) return;
    isAttached = true;
    showIn(parentForCard(near), host);
    keepVisible(host);
  }
  const host = { element, layer, attach, wasRemoved: () => isAttached && !element.isConnected };
  return host;
}
