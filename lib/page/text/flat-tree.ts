// Helpers for the flat tree, which is the DOM as it is rendered: through shadow roots and into slots.

declare const chrome: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } };

/**
 * Only these elements and custom elements can have a shadow root. Asking the browser for a closed root is slow, so
 * other elements are skipped.
 */
const SHADOW_HOST_TAGS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/**
 * The host elements of our cards. Their text is never read, because a highlight range inside a card would give the page
 * access to the card.
 */
export const cardHosts = new WeakSet<Element>();

let entersClosedRoots = false;

/**
 * Sets whether closed shadow roots are entered. A mark or a card inside a closed root gives the page access to that
 * root, and password managers render in such roots. So they are entered only on Console sites. All access to shadow
 * roots goes through `shadowRootOf`.
 */
export const enterClosedRoots = (isAllowed: boolean): void => void (entersClosedRoots = isAllowed);

export const shadowRootOf = (element: Element, name = element.localName): ShadowRoot | null =>
  entersClosedRoots ? anyShadowRootOf(element, name) : element.shadowRoot;

/** Open or closed. Outside `shadowRootOf`, it serves only to learn whether there is one. */
export function anyShadowRootOf(element: Element, name = element.localName): ShadowRoot | null {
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

/**
 * The nodes that a slot or a closed `details` renders instead of its own children. Returns undefined for other
 * elements.
 */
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

/** The ancestors of a node in the flat tree, the nearest first. */
export function* ancestorsOf(node: Element | Text): Generator<Element> {
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) yield parent;
}

/** Applies `pick` to the document and then to each nested shadow root, and returns the innermost element found. */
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

/**
 * A hit test is slow on a huge page. If an event has already given the outer element, pass it as `outer` to start
 * there.
 */
export const elementAt = (x: number, y: number, outer?: Element): Element | null =>
  innermostElement((root) => root.elementFromPoint(x, y), outer);

export const focusedElement = (): Element | null => innermostElement((root) => root.activeElement);

/**
 * Whether the focus is in a frame inside this document. If that frame is in a closed shadow root, the root's host is
 * the active element but does not match `:focus`.
 */
export function isFocusInFrame(): boolean {
  const element = focusedElement();
  if (!element || element === document.body || element === document.documentElement) return false;
  return /^i?frame$/.test(element.localName) || !element.matches(':focus');
}
