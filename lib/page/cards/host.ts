// The card's host element. It is the only node that we add to a page, and it is there only while a card is open.
import { innermostElement, ancestorsOf, focusedElement, cardHosts } from '../text/flat-tree';
import { isOpaque } from './theme';

/**
 * These events do not bubble out of the card. Otherwise the page might close its pane or run a shortcut in response.
 */
const STOPPED_EVENTS =
  'click dblclick auxclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup keypress focusin focusout'.split(
    ' ',
  );

const roots = new WeakMap<Element, ShadowRoot>();
let sheet: CSSStyleSheet | undefined;

export const rootOfHost = (element: Element | null): ShadowRoot | undefined =>
  element ? roots.get(element) : undefined;

const createDiv = () => document.createElementNS('http://www.w3.org/1999/xhtml', 'div');

/**
 * The box that the user sees as the pane. Some libraries give the dialog's role to a transparent sheet over the whole
 * window, and close the pane on a click that is not in the box inside it.
 */
function surfaceOf(pane: Element, ancestors: Element[]): Element {
  if (isOpaque(pane)) return pane;
  const inside = ancestors.slice(0, ancestors.indexOf(pane));
  return inside.findLast((each) => /^(div|section|aside|form)$/.test(each.localName) && isOpaque(each)) ?? pane;
}

/**
 * Chooses the element that the host is added to. The card goes inside a modal dialog or a full-screen element, because
 * nothing outside them can be clicked or focused. It also goes inside other panes, because they close or take the focus
 * back when something outside them gets it.
 */
function parentForCard(near: Element | null): Element {
  const chains = [near, focusedElement()].flatMap((start) => (start ? [[start, ...ancestorsOf(start)]] : []));
  const ancestors = chains.flat();
  const modal = [...ancestors, ...document.getElementsByTagName('dialog')].find((each) => each.matches('dialog:modal'));
  const pane = ancestors.find((each) => each.matches(':popover-open, dialog[open], [role=dialog], [role=alertdialog]'));
  return (
    (pane && (!modal || modal.contains(pane))
      ? surfaceOf(pane, chains.find((chain) => chain.includes(pane)) ?? [])
      : modal) ??
    innermostElement((root) => root.fullscreenElement) ??
    document.documentElement
  );
}

/**
 * `attach` adds the host to the page, and does nothing when called again. Attaching costs a layout and a paint, so it
 * is delayed until the card is ready when possible.
 */
export type Host = { element: Element; layer: HTMLElement; attach: () => void };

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
  // `shieldCards` does this too, but cannot see a card that is inside a closed root of the page.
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
  const host = { element, layer, attach };
  return host;
}
