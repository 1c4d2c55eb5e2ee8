// The one node that we add to a page, and only while a card is open.
import { innermostElement, ancestorsOf, focusedElement, cardHosts } from '../text/flat-tree';

/** A click or a key in the card is not one in the page, which may close its pane or run a shortcut on it. */
const STOPPED_EVENTS =
  'click dblclick auxclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup keypress focusin focusout'.split(
    ' ',
  );

const TYPING_EVENTS = 'keydown keyup keypress beforeinput textInput input paste compositionupdate compositionend'.split(
  ' ',
);

/**
 * A page's capturing listeners would hear a note being typed into the card, and take its keys for shortcuts. Ours are
 * added before any of the page's can be. The keys still type, since that is their default action.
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

/** Everything outside a modal dialog or a full-screen element takes no click and no focus, and other panes close or take the focus back when something outside them gets it. So the card goes inside. */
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

/** `attach` puts it into the page, once. That costs a layout and a paint, so it waits for the card where it can. */
export type Host = { element: Element; layer: HTMLElement; attach: () => void; wasRemoved: () => boolean };

function showIn(parent: Element, { element, layer }: Host): void {
  parent.append(element);
  layer.showPopover();
  layer.style.zoom = '';
  layer.style.zoom = String(1 / (layer.currentCSSZoom || 1));
}

/** Moves a card out of a pane that has closed or does not draw it. */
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
  // The top layer is out of reach of the page's z-index, overflow, filters and transforms.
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
