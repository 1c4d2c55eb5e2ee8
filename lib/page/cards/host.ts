// The one node that we add to a page, and only while a card is open.
import { deepest, elementAt, ancestorsOf, focusedElement, ownHosts } from '../text/flat-tree';

/** A click or a key in the card is not one in the page, which may close its pane or run a shortcut on it. */
const KEPT_IN =
  'click dblclick auxclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup keypress wheel focusin focusout'.split(
    ' ',
  );

let sheet: CSSStyleSheet | undefined;

const create = () => document.createElementNS('http://www.w3.org/1999/xhtml', 'div');

/** Everything outside a modal dialog or a full-screen element takes no click and no focus, so the card goes inside. */
function parentForCard(): Element {
  const seeds = [elementAt(innerWidth / 2, innerHeight / 2), focusedElement()].filter((each) => each !== null);
  const modal = seeds
    .flatMap((seed) => [seed, ...ancestorsOf(seed)])
    .find((element) => element.matches('dialog:modal'));
  return modal ?? deepest((root) => root.fullscreenElement) ?? document.documentElement;
}

export function createHost(css: string, signal: AbortSignal): { element: Element; layer: HTMLElement } {
  const [element, layer] = [create(), create()];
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
  for (const type of KEPT_IN) root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  // Pressing a button must not take the page's selection or focus away.
  root.addEventListener('mousedown', (event) => {
    if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
  });

  ownHosts.add(element);
  parentForCard().append(element);
  layer.showPopover();
  layer.style.zoom = String(1 / (layer.currentCSSZoom || 1));
  signal.addEventListener('abort', () => element.remove());
  return { element, layer };
}
