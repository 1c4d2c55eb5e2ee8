// The tree as it is drawn: through shadow roots and into slots.

declare const chrome: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } };

/** Asking the browser for a closed root is slow, and only these and custom elements can have one. */
const SHADOW_HOST_TAGS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/** The hosts of our cards. Their text is never read: a range in it would hand the card to the page. */
export const cardHosts = new WeakSet<Element>();

let entersClosedRoots = false;

/**
 * A mark or a card inside a closed root hands that root to the page, and password managers draw in such roots. So only
 * a Console site's are entered. Every way into a shadow root goes through `shadowOf`.
 */
export const enterClosedRoots = (isAllowed: boolean): void => void (entersClosedRoots = isAllowed);

export function shadowRootOf(element: Element, name = element.localName): ShadowRoot | null {
  if (!entersClosedRoots) return element.shadowRoot;
  if (
    !(SHADOW_HOST_TAGS.has(name) || name.includes('-')) ||
    !(element instanceof HTMLElement) ||
    cardHosts.has(element)
  )
    return null;
  // Firefox has a property where Chromium has a function.
  const inFirefox: HTMLElement & { openOrClosedShadowRoot?: ShadowRoot } = element;
  try {
    return (
      element.shadowRoot ?? chrome.dom?.openOrClosedShadowRoot(element) ?? inFirefox.openOrClosedShadowRoot ?? null
    );
  } catch {
    // The extension was updated or removed, and this script is about to stop.
    return null;
  }
}

/** The nodes that an element draws in place of its own children, if there are such. */
export function renderedChildren(element: Element, name: string): Node[] | undefined {
  if (name === 'details' && !element.hasAttribute('open')) return [...element.querySelectorAll(':scope > summary')];
  const assigned = name === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
  return assigned?.length ? assigned : undefined;
}

export function parentOf(node: Element | Text): Element | null {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The elements around a node, the nearest first. */
export function* ancestorsOf(node: Element | Text): Generator<Element> {
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) yield parent;
}

/** Follows `pick` down through shadow roots, to the innermost element that it gives. */
export function innermostElement(
  pick: (root: Document | ShadowRoot) => Element | null,
  from = pick(document),
): Element | null {
  let element = from;
  while (element) {
    const root = shadowRootOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

/** A hit test of a huge page is slow, so where an event has named the outer element, this starts from that. */
export const elementAt = (x: number, y: number, outer?: Element): Element | null =>
  innermostElement((root) => root.elementFromPoint(x, y), outer);

export const focusedElement = (): Element | null => innermostElement((root) => root.activeElement);

/** Whether the focus is in a frame inside this document. A closed root's host is then active without being focused. */
export function isFocusInFrame(): boolean {
  const element = focusedElement();
  if (!element || element === document.body || element === document.documentElement) return false;
  return /^i?frame$/.test(element.localName) || !element.matches(':focus');
}
